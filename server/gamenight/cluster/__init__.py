"""Several servers on one Redis.

A room lives on the node that holds its lease, its *owner*. A client's socket lives on whichever
node it reached, its *gateway*. Where they differ, the gateway forwards each event, and the owner
seats a stand-in client, a *guest*, whose messages travel back. Rooms cannot tell the two apart.
"""
