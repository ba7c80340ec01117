"""The steps that must be atomic, in Lua. Every key starts with `gamenight:`.

    nodes           zset    node -> when its lease ends, in Redis's milliseconds
    leases          hash    room -> "node:seq", its owner and its last entry
    owned:NODE      set     the same, by node
    games, cards    hash    room -> its game; room -> what the lobby shows of it
    public          zset    listed room -> when it opened
    changes         hash    counters: `listing` and `owners` rise when those change
    opener:GAME     string  for a moment, the node that opens quick match's rooms
    journal:ROOM    stream  entries, with their seq as id
    inbox:NODE      stream  messages from other nodes
    residents       hash    a resident bot's id -> its claim to the name, as JSON
    residents_offline  zset that id -> until when the name is held
    set_aside       hash    room -> why it could not be read; `set_aside:ROOM` has its entries
    match:ID, picture:ID    strings; `pictures:MATCH` is a set, `matches` a zset by age

A room's lease holds while its owner's entry in `nodes` lies in the future, so one renewal a node
renews all of its rooms.
"""

PREFIX = "gamenight:"
FORMAT_VERSION = 4

_START = f"""
local function key(name) return '{PREFIX}' .. name end
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function alive(node) return tonumber(redis.call('ZSCORE', key('nodes'), node) or 0) > now end
local function forget(room, node)
  redis.call('DEL', key('journal:' .. room))
  redis.call('SREM', key('owned:' .. node), room)
  for _, hash in ipairs({{'leases', 'games', 'cards'}}) do redis.call('HDEL', key(hash), room) end
  if redis.call('ZREM', key('public'), room) == 1 then
    redis.call('HINCRBY', key('changes'), 'listing', 1)
  end
end
local function drop_pictures(match)
  for _, id in ipairs(redis.pcall('SMEMBERS', key('pictures:' .. match))) do
    redis.call('DEL', key('picture:' .. id))
  end
  redis.call('DEL', key('pictures:' .. match))
end
local function drop_match(match)
  redis.call('DEL', key('match:' .. match))
  redis.call('ZREM', key('matches'), match)
  drop_pictures(match)
end
local function show(room, card, public)
  redis.call('HSET', key('cards'), room, card)
  if public then
    redis.call('ZADD', key('public'), 'NX', time[1] .. string.format('%06d', time[2]), room)
    redis.call('HINCRBY', key('changes'), 'listing', 1)
  elseif redis.call('ZREM', key('public'), room) == 1 then
    redis.call('HINCRBY', key('changes'), 'listing', 1)
  end
end
"""

# A Redis over `maxmemory` refuses a script's first write if that could take memory, but no later
# one. A node needs a few bytes to start and to keep its rooms, and only then can it prune.
_EVEN_IF_FULL = "redis.call('DEL', key('probe'))"

# Returns the format found: 0 for none, and nil for what is no number.
FORMAT = _START + "return tonumber(redis.call('GET', key('format')) or 0)"

# ARGV: this release's format. An older one's keys stay as they are.
RAISE_FORMAT = (
    _START
    + _EVEN_IF_FULL
    + """
if tonumber(redis.call('GET', key('format')) or 0) < tonumber(ARGV[1]) then
  redis.call('SET', key('format'), ARGV[1])
end
"""
)

# ARGV: node, deadline, then for each write:
# room, game, seq, entry, flags, match, card, archive, number of pictures, (id, png)...
# An empty png erases its picture.
APPEND = (
    _START
    + """
local node = ARGV[1]
-- A command that sat in a frozen server has been answered `unavailable` long since.
if now > tonumber(ARGV[2]) then return 'the commit came too late' end
if not alive(node) then return 'the lease has lapsed' end
local starts, at = {}, 3
while at <= #ARGV do
  local seq = tonumber(ARGV[at + 2])
  local expected = seq > 1 and node .. ':' .. (seq - 1)
  if redis.call('HGET', key('leases'), ARGV[at]) ~= expected then return 'a room has moved on' end
  starts[#starts + 1] = at
  at = at + 9 + 2 * ARGV[at + 8]
end
for _, at in ipairs(starts) do
  local room, game, seq, entry, flags, match, card, archive, pictures = unpack(ARGV, at, at + 8)
  local journal = key('journal:' .. room)
  redis.call('HSET', key('leases'), room, node .. ':' .. seq)
  if flags:find('s') then
    redis.call('XADD', journal, 'MAXLEN', 1, seq .. '-0', 'entry', entry)
  else
    redis.call('XADD', journal, seq .. '-0', 'entry', entry)
  end
  if seq == '1' or flags:find('s') then redis.call('HSET', key('games'), room, game) end
  if seq == '1' then redis.call('SADD', key('owned:' .. node), room) end
  for n = at + 9, at + 8 + 2 * pictures, 2 do
    if ARGV[n + 1] == '' then
      redis.call('DEL', key('picture:' .. ARGV[n]))
      redis.call('SREM', key('pictures:' .. match), ARGV[n])
    else
      redis.call('SET', key('picture:' .. ARGV[n]), ARGV[n + 1])
      redis.call('SADD', key('pictures:' .. match), ARGV[n])
    end
  end
  if flags:find('a') then
    redis.call('SET', key('match:' .. match), archive, 'XX')
  elseif archive ~= '' then
    redis.call('SET', key('match:' .. match), archive)
    redis.call('ZADD', key('matches'), now, match)
  end
  if card ~= '' then show(room, card, flags:find('p')) end
  if flags:find('c') then
    forget(room, node)
    if redis.call('EXISTS', key('match:' .. match)) == 0 then drop_pictures(match) end
  end
end
return ''
"""
)

# ARGV: node, lease in ms, the last message read.
RENEW = (
    _START
    + _EVEN_IF_FULL
    + """
local node, lapsed = ARGV[1], not alive(ARGV[1])
redis.call('ZADD', key('nodes'), now + ARGV[2], node)
redis.call('XTRIM', key('inbox:' .. node), 'MINID', ARGV[3])
local dead = {}
for _, other in ipairs(redis.call('ZRANGEBYSCORE', key('nodes'), '-inf', now)) do
  redis.call('DEL', key('inbox:' .. other))
  if redis.call('EXISTS', key('owned:' .. other)) == 1 then
    dead[#dead + 1] = other
  elseif tonumber(redis.call('ZSCORE', key('nodes'), other)) < now - 60000 then
    redis.call('ZREM', key('nodes'), other)
  end
end
local changes = redis.call('HMGET', key('changes'), 'listing', 'owners')
local live = redis.call('ZRANGEBYSCORE', key('nodes'), '(' .. now, '+inf')
return {now, lapsed and 1 or 0, tonumber(changes[1] or 0), tonumber(changes[2] or 0), live, dead}
"""
)

# ARGV: node, the dead node, how many rooms at most, the games that the node has.
# Returns the rooms taken, and room, game, ... for those passed over.
ADOPT = (
    _START
    + """
if alive(ARGV[2]) or not alive(ARGV[1]) then return {{}, {}} end
local known, rooms, passed = {}, {}, {}
for n = 4, #ARGV do known[ARGV[n]] = true end
for _, room in ipairs(redis.call('SMEMBERS', key('owned:' .. ARGV[2]))) do
  local game = redis.call('HGET', key('games'), room)
  if known[game] or not game then
    rooms[#rooms + 1] = room
    if #rooms == tonumber(ARGV[3]) then break end
  else
    passed[#passed + 1] = room
    passed[#passed + 1] = game
  end
end
for _, room in ipairs(rooms) do
  redis.call('SREM', key('owned:' .. ARGV[2]), room)
  local seq = (redis.call('HGET', key('leases'), room) or ''):match(':(%d+)$') or 0
  redis.call('HSET', key('leases'), room, ARGV[1] .. ':' .. seq)
  redis.call('SADD', key('owned:' .. ARGV[1]), room)
end
if #rooms > 0 then redis.call('HINCRBY', key('changes'), 'owners', 1) end
return {rooms, passed}
"""
)

# ARGV: node, after how many bytes to stop, rooms. Returns, for each room that it has got to,
# {game, entry...}, or {} if it is not the node's. One that is not whole has no game.
READ = (
    _START
    + """
local found, bytes = {}, 0
for n = 3, #ARGV do
  local room, stored = ARGV[n], {}
  if redis.call('SISMEMBER', key('owned:' .. ARGV[1]), room) == 1 then
    local items = redis.pcall('XRANGE', key('journal:' .. room), '-', '+')
    local last = items[#items] and ARGV[1] .. ':' .. items[#items][1]:match('^%d+')
    local whole = last == redis.call('HGET', key('leases'), room)
    stored[1] = whole and redis.call('HGET', key('games'), room) or ''
    for _, item in ipairs(items) do
      stored[#stored + 1] = item[2][2]
      bytes = bytes + #item[2][2]
    end
  end
  found[#found + 1] = stored
  if bytes > tonumber(ARGV[2]) then break end
end
return found
"""
)

# ARGV: room. Returns its owner if that is alive, '' if not, and nil for no such room.
OWNER = (
    _START
    + """
local lease = redis.call('HGET', key('leases'), ARGV[1])
if not lease then return nil end
local node = lease:match('^(.*):') or ''
return alive(node) and node or ''
"""
)

# ARGV: game, a node, for how many ms. Returns the node that was chosen lately, or else that one.
OPENER = (
    _START
    + """
local name = key('opener:' .. ARGV[1])
local node = redis.call('GET', name)
if not (node and alive(node)) then node = ARGV[2] end
redis.call('SET', name, node, 'PX', ARGV[3])
return node
"""
)

# ARGV: node, room, reason.
SET_ASIDE = (
    _START
    + """
if redis.call('SREM', key('owned:' .. ARGV[1]), ARGV[2]) == 0 then return end
local journal = key('journal:' .. ARGV[2])
if redis.call('EXISTS', journal) == 1 then
  redis.call('RENAME', journal, key('set_aside:' .. ARGV[2]))
end
redis.call('HSET', key('set_aside'), ARGV[2], ARGV[3])
forget(ARGV[2], ARGV[1])
"""
)

# ARGV: a time in ms.
PRUNE = (
    _START
    + """
local old = redis.call('ZRANGEBYSCORE', key('matches'), '-inf', '(' .. ARGV[1], 'LIMIT', 0, 20)
for _, match in ipairs(old) do drop_match(match) end
return #old
"""
)

# ARGV: match. Returns 1 if it had finished.
DELETE_MATCH = (
    _START
    + """
if redis.call('EXISTS', key('match:' .. ARGV[1])) == 0 then return 0 end
drop_match(ARGV[1])
return 1
"""
)

# Returns a line for each listed room, oldest first: its code, a space and its card. It is one text,
# since parsing thousands of replies would stall the node.
PUBLIC_CARDS = (
    _START
    + """
local rooms, lines = redis.call('ZRANGE', key('public'), 0, -1), {}
for first = 1, #rooms, 1000 do
  local last = math.min(first + 999, #rooms)
  for n, card in ipairs(redis.call('HMGET', key('cards'), unpack(rooms, first, last))) do
    lines[first + n - 1] = rooms[first + n - 1] .. ' ' .. (card or '')
  end
end
return table.concat(lines, '\\n')
"""
)

# ARGV: room, card, 1 if it is public. A card that a commit has stored meanwhile is the newer.
FIRST_CARD = (
    _START
    + """
if redis.call('HEXISTS', key('leases'), ARGV[1]) > redis.call('HEXISTS', key('cards'), ARGV[1]) then
  show(ARGV[1], ARGV[2], ARGV[3] == '1')
end
"""
)

# Appends seq, entry, ... to a list, and returns their size. A key of another type has none.
_ADD_ENTRIES = """
local function add_entries(list, stream, from)
  local bytes = 0
  for _, item in ipairs(redis.pcall('XRANGE', stream, from, '+')) do
    list[#list + 1] = tonumber(item[1]:match('^%d+'))
    list[#list + 1] = item[2][2]
    bytes = bytes + #item[2][2]
  end
  return bytes
end
"""

# ARGV: after how many bytes to stop, then room, seq, ... as far as a backup has them.
# Returns {room, game, seq, its first seq, (seq, entry)...} for rooms that differ; the rooms that
# are gone; and, if that is all, {now, the matches that have ended in this millisecond}.
CHANGES = (
    _START
    + _ADD_ENTRIES
    + """
local known, changed, closed, bytes = {}, {}, {}, 0
for n = 2, #ARGV, 2 do
  known[ARGV[n]] = tonumber(ARGV[n + 1])
  if redis.call('HEXISTS', key('leases'), ARGV[n]) == 0 then closed[#closed + 1] = ARGV[n] end
end
local leases = redis.call('HGETALL', key('leases'))
for n = 1, #leases, 2 do
  local room, seq = leases[n], tonumber(leases[n + 1]:match(':(%d+)$') or 0)
  if known[room] ~= seq then
    if bytes > tonumber(ARGV[1]) then return {changed, closed, {}} end
    local journal = key('journal:' .. room)
    local first = redis.pcall('XRANGE', journal, '-', '+', 'COUNT', 1)[1]
    local game = redis.call('HGET', key('games'), room) or ''
    local found = {room, game, seq, first and tonumber(first[1]:match('^%d+')) or 0}
    bytes = bytes + add_entries(found, journal, (known[room] or 0) + 1)
    changed[#changed + 1] = found
  end
end
return {changed, closed, {now, redis.call('ZRANGEBYSCORE', key('matches'), now, now)}}
"""
)

# ARGV: a room that was set aside. Returns seq, entry, ...
KEPT = (
    _START
    + _ADD_ENTRIES
    + """
local found = {}
add_entries(found, key('set_aside:' .. ARGV[1]), '-')
return found
"""
)

# ARGV: a claim as JSON, how many names there may be.
CLAIM_NAME = (
    _START
    + """
local claim = cjson.decode(ARGV[1])
local held = redis.call('HGET', key('residents'), claim.id)
if held and cjson.decode(held).key ~= claim.key then return 'taken' end
if not held and redis.call('HLEN', key('residents')) >= tonumber(ARGV[2]) then return 'full' end
redis.call('HSET', key('residents'), claim.id, ARGV[1])
redis.call('ZREM', key('residents_offline'), claim.id)
return 'granted'
"""
)

# ARGV: node, a resident's id.
RELEASE_NAME = (
    _START
    + """
local held = redis.call('HGET', key('residents'), ARGV[2])
if held and cjson.decode(held).node == ARGV[1] then
  redis.call('HDEL', key('residents'), ARGV[2])
  redis.call('ZREM', key('residents_offline'), ARGV[2])
end
"""
)

# ARGV: node, for how many ms a name is held, the claims of the node's own residents.
# Returns the claims of all who are connected. A name's time runs from when a node finds its
# resident gone, so it does not run while all nodes are down.
EXCHANGE_NAMES = (
    _START
    + """
local names, offline, here, online = key('residents'), key('residents_offline'), {}, {}
for n = 3, #ARGV do
  here[ARGV[n]] = true
  redis.call('HSETNX', names, cjson.decode(ARGV[n]).id, ARGV[n])
end
for _, record in ipairs(redis.call('HVALS', names)) do
  local claim = cjson.decode(record)
  local held_until = tonumber(redis.call('ZSCORE', offline, claim.id))
  if here[record] or (claim.node ~= ARGV[1] and alive(claim.node) and not held_until) then
    if held_until then redis.call('ZREM', offline, claim.id) end
    online[#online + 1] = record
  elseif not held_until then
    redis.call('ZADD', offline, now + ARGV[2], claim.id)
  elseif held_until <= now then
    redis.call('HDEL', names, claim.id)
    redis.call('ZREM', offline, claim.id)
  end
end
return online
"""
)

PROBE = _START + "redis.call('SET', key('probe'), '', 'EX', 1)"
