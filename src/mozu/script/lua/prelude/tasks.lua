-- Every piece of a script runs as a task: a coroutine that may wait, and whose fault stops only its owner.
-- An owner is a handler, a timer or a behaviour; `is_stopped` on it ends all of its tasks.

local WAITING, TICKS_PER_SECOND = ...
local MOST_TASKS = 2000

local tasks = { now = 0, current = nil, faults = {}, when_ended = nil }
tasks.director = nil -- the task whose scene is on
local waiting = {}

local function note_fault(task, cause)
  local source, line = code.whereabouts(task.thread, task.body)
  if type(cause) ~= "string" then
    cause = type(cause) == "number" and tostring(cause) or "an error was raised with a " .. type(cause)
  end
  tasks.faults[#tasks.faults + 1] = { source = source, line = line, cause = string.sub(cause, 1, 500),
    missed = task.missed }
  task.owner.is_stopped, task.owner.has_failed = true, true
end

-- Runs a task until it waits or ends, and gives what it returned.
local function advance(task, ...)
  if limits.breach() then
    if #tasks.faults == 0 then note_fault(task, limits.breach()) end
    return
  end
  tasks.current, task.due = task, tasks.now + 1
  local is_done, result = coroutine.resume(task.thread, ...)
  tasks.current = nil
  if not is_done then
    note_fault(task, limits.breach() or code.explain(result))
  elseif coroutine.status(task.thread) == "dead" then
    task.is_over = true
    return result
  elseif not task.is_instant then
    waiting[#waiting + 1] = task
    return
  end
  task.is_over = true
  tasks.when_ended(task)
end

-- `body` is also what a fault is blamed on, if the stack has no line of the script's.
function tasks.new(owner, body)
  return { owner = owner, body = body, thread = coroutine.create(body) }
end

tasks.start = advance

-- Runs a function that may not wait. `role` names it in the error if it tries.
function tasks.call(role, owner, body, ...)
  local task = tasks.new(owner, body)
  task.is_instant, task.role = true, role
  return advance(task, ...)
end

local function is_ended(task) return task.is_over or task.owner.is_stopped end

-- But for one whose scene is on, which must be ended properly.
local function forget_the_stopped()
  local kept = {}
  for _, task in ipairs(waiting) do
    if not is_ended(task) or task == tasks.director then kept[#kept + 1] = task end
  end
  waiting = kept
end

local function ticks(seconds)
  if type(seconds) ~= "number" or seconds ~= seconds then error("the time must be a number of seconds", 0) end
  if #waiting >= MOST_TASKS then forget_the_stopped() end
  if #waiting >= MOST_TASKS then limits.stop("more than " .. MOST_TASKS .. " handlers are waiting") end
  return math.floor(math.min(math.max(seconds * 1.0 * TICKS_PER_SECOND, 1), 1e12) + 0.5)
end

function tasks.delay(task, seconds)
  task.due = tasks.now + ticks(seconds)
  waiting[#waiting + 1] = task
end

tasks.ticks = ticks

function tasks.wait(seconds)
  local task = tasks.current
  if task.is_instant then error("a " .. task.role .. " cannot wait", 0) end
  task.due = tasks.now + ticks(seconds)
  coroutine.yield(WAITING)
end

-- In the order in which they began to wait.
function tasks.wake()
  local before, due = waiting, {}
  waiting = {}
  for _, task in ipairs(before) do
    local list = (task.due <= tasks.now or is_ended(task)) and due or waiting
    list[#list + 1] = task
  end
  for _, task in ipairs(due) do
    if is_ended(task) then tasks.when_ended(task) else advance(task) end
  end
end

function tasks.next_due()
  local soonest = math.maxinteger
  for _, task in ipairs(waiting) do
    soonest = math.min(soonest, is_ended(task) and 0 or task.due)
  end
  return soonest
end

return tasks
