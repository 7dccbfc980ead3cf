-- The `game` table, and the ways into a script.

local tasks, env, calls = ...
local MOST_HANDLERS = 2000
local BEAT = 6 -- ticks between two readings of a behaviour's guards

local game, private = {}, {}
env.game = game

for _, call in ipairs(calls) do
  local name, only_asks = call.name, call.only_asks;
  (call.is_private and private or game)[name] = function(...)
    if not only_asks and tasks.current.role == "guard" then
      error("a guard may only ask, and game." .. name .. " changes something", 0)
    end
    return host(name, ...)
  end
end

local find, release = game.find, game.release -- a script may put others in their place

function env.print(...)
  local words = table.pack(...)
  for index = 1, words.n do words[index] = env.tostring(words[index]) end
  private.log(table.concat(words, "\t", 1, words.n))
end

local function expect(value, kind, usage)
  if type(value) ~= kind then error("write it as " .. usage, 0) end
end

-- Handlers and timers

local handlers, unheeded = {}, {}

local function sweep(kind)
  local kept = {}
  for _, handler in ipairs(handlers[kind] or kept) do
    if not handler.is_stopped and not handler.is_deaf then kept[#kept + 1] = handler end
  end
  handlers[kind] = kept
  limits.spend(10 * #kept)
  return kept
end

local function add_handler(kind, name, body)
  if not handlers[kind] or #handlers[kind] >= MOST_HANDLERS then sweep(kind) end
  local own, handler = handlers[kind], { name = name, body = body }
  if #own >= MOST_HANDLERS then limits.stop("an event has more than " .. MOST_HANDLERS .. " handlers") end
  own[#own + 1] = handler
  return function()
    if handler.is_deaf then return end
    handler.is_deaf = true
    unheeded[#unheeded + 1] = { kind = kind, name = name }
  end
end

-- Tells the game of the events that nobody listens for any longer.
local function stop_listening()
  local stopped, heeded = unheeded, {}
  unheeded = {}
  for _, each in ipairs(stopped) do
    if not heeded[each.kind] then
      heeded[each.kind] = {}
      for _, handler in ipairs(sweep(each.kind)) do heeded[each.kind][handler.name or false] = true end
    end
    if not heeded[each.kind][each.name or false] then private.unlisten(each.kind, each.name) end
  end
end

-- Those that are listening now; one that is added meanwhile hears the next event.
local function listeners(kind, name, aliases)
  local found, is_alias = {}, {}
  for _, alias in ipairs(aliases or found) do is_alias[alias] = true end
  for _, handler in ipairs(sweep(kind)) do
    if handler.name == nil or handler.name == name or is_alias[handler.name] then found[#found + 1] = handler end
  end
  return found
end

function game.on(kind, name, body)
  if body == nil then name, body = nil, name end
  expect(body, "function", "game.on(event, [name], handler)")
  private.listen(kind, name)
  return add_handler(kind, name, body)
end

function game.on_hit(name, body)
  if body == nil then name, body = nil, name end
  expect(body, "function", "game.on_hit([name], handler)")
  private.weigh_blows(name)
  return add_handler("blow", name, body)
end

game.wait = tasks.wait

function game.wait_until(condition)
  expect(condition, "function", "game.wait_until(condition)")
  while not condition() do tasks.wait(0.1) end
end

function game.after(seconds, body)
  expect(body, "function", "game.after(seconds, handler)")
  local timer = {}
  tasks.delay(tasks.new(timer, body), seconds)
  return function() timer.is_stopped = true end
end

function game.every(seconds, body)
  expect(body, "function", "game.every(seconds, handler)")
  return game.after(seconds, function()
    tasks.current.body = body
    while true do
      body()
      tasks.wait(seconds)
    end
  end)
end

-- Behaviours

local behaviours, actors = {}, {}

function game.behaviour(name, rules)
  local usage = "game.behaviour(name, { { when = guard, run = body }, ... })"
  expect(name, "string", usage)
  expect(rules, "table", usage)
  local copy = {}
  for index, rule in ipairs(rules) do
    expect(rule, "table", usage)
    copy[index] = { when = rule.when, run = rule.run }
    expect(copy[index].run, "function", usage)
    expect(copy[index].when or copy[index].run, "function", usage)
  end
  behaviours[name] = copy
end

local function cast(name, rules, class)
  release(name)
  for _, actor in ipairs(actors) do
    if actor.name == name then actor.is_stopped, actor.rule = true, nil end
  end
  if rules then actors[#actors + 1] = { name = name, rules = rules, class = class } end
end

local on, casting = game.on, {} -- for each class that has a behaviour, what stops giving it to newcomers

local function cast_class(class, rules)
  local is_cast = {}
  for _, name in ipairs(private.members(class)) do
    cast(name, rules, class)
    is_cast[name] = true
  end
  if casting[class] then casting[class]() end
  casting[class] = rules and on("spawn", class, function(event)
    if not is_cast["#" .. event.who_id] then cast("#" .. event.who_id, rules, class) end
  end)
end

function game.behave(name, behaviour)
  if behaviour and not behaviours[behaviour] then
    local word, known = env.tostring(behaviour), {}
    for each in next, behaviours do known[math.min(#known + 1, 500)] = each end
    error("there is no behaviour '" .. word .. "'" .. (known[1] and private.nearest_word(word, known) or ""), 0)
  end
  local is_class = type(name) == "string" and string.sub(name, 1, 5) == "@npc_";
  (is_class and cast_class or cast)(name, behaviour and behaviours[behaviour])
end

local function choose(actor)
  actor.me = find(actor.name) or {}
  if not actor.me.alive then actor.is_stopped = true end
  if actor.class and private.is_taken(actor.name) then return end -- a level's scene comes before his habits
  for _, rule in ipairs(actor.me.alive and actor.rules or {}) do
    tasks.current.body = rule.when or rule.run
    if not rule.when or rule.when(actor.me) then return rule end
  end
end

-- A body that is waiting goes on, unless another rule's turn has come.
local function follow(actor, rule)
  if rule ~= actor.rule and actor.rule then
    actor.task.is_over = true
    if actor.me.name then tasks.call("release", actor, release, actor.name) end
  end
  if rule and (rule ~= actor.rule or actor.task.is_over) then
    actor.rule, actor.task = rule, tasks.new(actor, rule.run)
    tasks.start(actor.task, actor.me)
  else
    actor.rule = rule
  end
end

-- Every guard is read before any body runs, as in the game's own behaviours.
local function step_behaviours()
  local before, chosen = actors, {}
  actors = {}
  for index, actor in ipairs(before) do
    if not actor.is_stopped then
      actors[#actors + 1], chosen[index] = actor, tasks.call("guard", actor, choose, actor)
    end
  end
  for index, actor in ipairs(before) do follow(actor, not actor.is_stopped and chosen[index] or nil) end
end

-- Memories

local memories, remembered, sweep_at = {}, 0, 64

local function forget_the_gone()
  remembered = 0
  for id in next, memories do
    if find("#" .. id) then remembered = remembered + 1 else memories[id] = nil end
  end
  sweep_at = 2 * remembered + 64
end

function game.memory(name)
  expect(name, "string", "game.memory(name)")
  local id = math.tointeger(string.match(name, "^#(%-?%d+)$")) or private.id_of(name)
  if not memories[id] then
    if remembered >= sweep_at then forget_the_gone() end
    memories[id], remembered = {}, remembered + 1
  end
  return memories[id]
end

-- Libraries and stored values

local libraries, LOADING = {}, {}

function game.require(name)
  expect(name, "string", "game.require(library)")
  local key = env.string.lower(name)
  if libraries[key] == LOADING then error("the library '" .. name .. "' is required while it is being loaded", 0) end
  if libraries[key] == nil then
    local library = private.read_library(name)
    libraries[key] = LOADING
    local _ <close> = setmetatable({}, { __close = function()
      if libraries[key] == LOADING then libraries[key] = nil end
    end })
    libraries[key] = code.load(library[1], library[2], env)() or true
  end
  return libraries[key]
end

function game.store(key, ...)
  if type(key) ~= "string" or select("#", ...) > 1 then error("write it as game.store(key, [value])", 0) end
  if select("#", ...) == 1 then private.write_stored(key, ...) end
  return private.read_stored(key)
end

-- The ways in

local entries = {}

local function tell(kind, name, event, aliases)
  for _, handler in ipairs(listeners(kind, name, aliases)) do
    tasks.start(tasks.new(handler, handler.body), event)
  end
end

-- Gives whether the script's own lines ran without a fault.
function entries.load(chunk)
  local owner = {}
  tasks.start(tasks.new(owner, chunk))
  return not owner.has_failed
end

function entries.start() tell("start", nil, { kind = "start" }) end

-- Both at once, as format 1's journals have them.
function entries.begin(chunk)
  if not entries.load(chunk) then return false end
  entries.start()
  return true
end

-- An expression's value is printed.
function entries.console(chunk, is_expression)
  tasks.start(tasks.new({}, function()
    local values = chunk()
    if is_expression and values[1] ~= nil then env.print(table.unpack(values)) end
  end))
  if limits.forgive() and tasks.director and tasks.director.is_over then tasks.when_ended(tasks.director) end
end

function entries.tick(events)
  tasks.wake()
  for _, each in ipairs(events) do
    if not limits.breach() then tell(each.event.kind, each.name, each.event, each.aliases) end
  end
  if tasks.now % BEAT == 0 then step_behaviours() end
end

-- Gives the damage that is left.
function entries.blow(blow)
  local aliases = blow.aliases
  blow.aliases = nil
  for _, handler in ipairs(listeners("blow", rawget(blow, "target"), aliases)) do
    local damage = tasks.call("hit handler", handler, handler.body, blow)
    if type(damage) == "number" then rawset(blow, "damage", damage) end
  end
  local damage = rawget(blow, "damage")
  return type(damage) == "number" and damage or nil
end

-- Gives the entry's result, the next tick on which anything wakes by itself, and the faults.
local function enter(entry, now, ...)
  tasks.now, tasks.faults = now, {}
  local result = entries[entry](...)
  if unheeded[1] and not limits.breach() then tasks.call("sweeper", {}, stop_listening) end
  local due = math.min(tasks.next_due(), #actors > 0 and (now // BEAT + 1) * BEAT or math.maxinteger)
  return result, due, tasks.faults
end

return enter, private, expect
