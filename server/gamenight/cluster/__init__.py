"""Several servers on one Redis.

A room lives on the node that holds its lease, its *owner*. A client's socket lives on whichever
node it reached, its *edge*. Where they differ, the edge forwards each event, and the owner seats a
*proxy* client, whose messages travel back. Rooms cannot tell the two apart.
"""
