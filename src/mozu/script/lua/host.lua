-- The ways in from Python, and the way out. `host`, `compile` and the functions in maths.lua are the only
-- Python objects that Lua holds, and no compiled code can reach any.

local limits, objects, code, natives, read_heap, host, costs = ...

local root -- all that is saved: `env`, its `strings`, the prelude's `enter`, and the tick `now`
local may_forgive = false
local NONE, warned = {}, {} -- the game's warnings in this visit, each with its place

local function adopt(tables)
  for _, each in ipairs(tables or {}) do objects.new(each) end
end

function natives.host(name, ...)
  limits.charge(costs[name])
  local is_done, answer, tables, warnings = limits.outside(host, name, ...)
  for _, cause in ipairs(warnings or NONE) do
    local source, line = code.whereabouts(coroutine.running(), code.bodies[coroutine.running()])
    warned[#warned + 1] = { source = source, line = line, cause = cause }
  end
  if not is_done then error(answer, 0) end
  adopt(tables)
  return answer
end

-- A typed line that breaches a limit takes nothing else with it. Says whether that has just happened.
natives["limits.forgive"] = function()
  if not may_forgive or (limits.breach ~= "work" and limits.breach ~= "memory") or limits.is_full() then
    return false
  end
  may_forgive = false
  limits.open(math.huge)
  return true
end

natives["code.load"] = function(text, source, env) return code.main(code.chunk(text, source), env) end

local names = objects.sorted_keys(natives)
for index, name in ipairs(names) do objects.serials[natives[name]] = index - #names - 1 end
local heap = read_heap(objects, code, natives)

local function take_up(new_root)
  root = { env = rawget(new_root, "env"), strings = rawget(new_root, "strings"), enter = rawget(new_root, "enter"),
    now = math.tointeger(rawget(new_root, "now")) or 0 }
  local strings = debug.getmetatable("")
  strings.__index, strings.__metatable = root.strings, false
end

local ways = {}

function ways.start(prelude, seed, ticks_per_second, calls, declared)
  local globals = { _VERSION = _VERSION }
  globals.math = { huge = math.huge, maxinteger = math.maxinteger, mininteger = math.mininteger, pi = math.pi }
  globals.utf8 = { charpattern = utf8.charpattern }
  for _, name in ipairs(names) do
    local group, member = string.match(name, "(.*)%.(.*)")
    if group then globals[group] = globals[group] or {} end
    (group and globals[group] or globals)[member or name] = natives[name]
  end
  local function run(name, ...) return code.main(code.chunk(prelude[name], "sandbox"), globals)(...) end
  local env, waiting = run("library", seed)
  local tasks = run("tasks", waiting, ticks_per_second)
  local enter, private, expect = run("game", tasks, env, calls)
  run("scenes", tasks, env.game, private, expect)
  run("slips", tasks, env.game, declared)
  take_up { env = env, strings = env.string, enter = enter }
end

-- Of the heap before it, only the natives and the compiled code are left. If it fails, that heap goes on.
function ways.restore(data)
  local made, shown, numbers = objects.made, objects.shown, {}
  for _, native in pairs(natives) do numbers[native] = objects.numbers[native] end
  for native in pairs(numbers) do objects.numbers[native] = nil end
  local is_read, found = pcall(heap.read, data)
  if not is_read or type(found) ~= "table" then
    objects.made, objects.shown = made, shown
    for _, native in pairs(natives) do objects.numbers[native] = numbers[native] end
    return "its script is damaged"
  end
  limits.refill()
  take_up(found)
end

function ways.save() return pcall(heap.write, root) end

local function compiled(text, source) return code.main(code.chunk(text, source), root.env) end

local function plain(faults)
  local list = {}
  for index = 1, type(faults) == "table" and rawlen(faults) or 0 do
    local fault = rawget(faults, index)
    if type(fault) ~= "table" then break end
    local source, line, cause = rawget(fault, "source"), rawget(fault, "line"), rawget(fault, "cause")
    if type(source) ~= "string" or math.type(line) ~= "integer" or type(cause) ~= "string" then break end
    local missed = rawget(fault, "missed")
    list[index] = { source = source, line = line, cause = cause, missed = type(missed) == "string" and missed or nil }
  end
  return list
end

function ways.enter(entry, now, argument, tables)
  local is_typed = entry == "console"
  limits.open(is_typed and math.huge or now - root.now)
  root.now, may_forgive, warned = now, is_typed, {}
  adopt(tables)
  local is_expression = is_typed and load("return " .. argument, "", "t") ~= nil
  if is_typed or entry == "load" or entry == "begin" then
    local source, is_parsed = is_typed and "console" or "script", nil
    is_parsed, argument = pcall(compiled, is_expression and "return { " .. argument .. "\n}" or argument, source)
    if not is_parsed then return { faults = { { source = source, line = 1, cause = argument } } } end
  end
  local is_done, result, due, faults = limits.run_scheduler(root.enter, entry, now, argument, is_expression)
  local breach = limits.is_full() and "memory" or limits.breach
  if not is_done then breach = breach or type(result) == "string" and code.explain(result) or "work" end
  limits.close()
  result = (type(result) == "number" or type(result) == "boolean") and result or nil
  due = math.type(due) == "integer" and due or math.maxinteger
  return { result = result, due = due, breach = breach, faults = plain(faults), warnings = warned }
end

return ways
