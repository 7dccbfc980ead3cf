-- What Lua leaves to addresses and to the layout of a table, made to follow from the script alone:
-- the order of keys, the length of a list with holes, and the number by which an object is shown.

local next, rawget, type, sort = next, rawget, type, table.sort

local function by_object() return setmetatable({}, { __mode = "k" }) end

local serials, numbers, borders, orders = by_object(), by_object(), by_object(), by_object()
local objects = { serials = serials, numbers = numbers, borders = borders, orders = orders }
objects.made, objects.shown, objects.by_object = 0, 0, by_object

local HAS_ADDRESS = { table = true, ["function"] = true, thread = true }
objects.HAS_ADDRESS = HAS_ADDRESS

-- Every object that a script can hold passes through here as it is made.
function objects.new(object)
  local serial = objects.made + 1
  objects.made, serials[object] = serial, serial
  return object
end

function objects.tostring(value)
  local meta = debug.getmetatable(value)
  if not HAS_ADDRESS[type(value)] or (meta and rawget(meta, "__tostring")) then return tostring(value) end
  if not numbers[value] then objects.shown, numbers[value] = objects.shown + 1, objects.shown + 1 end
  return type(value) .. ": " .. numbers[value]
end

-- Numbers, strings, false, true, and then objects as they were made. `extra` counts as a key too.
function objects.sorted_keys(t, extra)
  local keys, count, strings, others, by_serial = {}, 0, {}, {}, {}
  local key = extra
  if key == nil or rawget(t, key) ~= nil then key, extra = next(t), nil end
  while key ~= nil do
    local kind = type(key)
    if kind == "string" then
      strings[#strings + 1] = key
    elseif kind == "number" then
      count = count + 1
      keys[count] = key
    else
      local serial = kind == "boolean" and math.mininteger + (key and 1 or 0)
        or serials[key] or serials[objects.new(key)]
      others[#others + 1], by_serial[serial] = serial, key
    end
    if extra == nil then key = next(t, key) else key, extra = next(t), nil end
  end
  sort(keys) sort(strings) sort(others)
  table.move(strings, 1, #strings, count + 1, keys)
  count = count + #strings
  for index, serial in ipairs(others) do keys[count + index] = by_serial[serial] end
  return keys
end

-- An order gives each key the one after it. It stands itself before the first and after the last.
local function set_order(t, keys)
  local order = objects.new({})
  local last = order
  for index = 1, #keys do
    local key = keys[index]
    order[last], last = key, key
  end
  order[last], orders[t] = order, order
  return order
end
objects.set_order = set_order

local function has_every_key(order, t)
  for key in next, t do
    if order[key] == nil then return false end
  end
  return true
end

local function next_in_order(t, key)
  local order = orders[t]
  if key == nil then
    if next(t) == nil then
      orders[t] = nil
      return nil
    end
    if not (order and has_every_key(order, t)) then order = set_order(t, objects.sorted_keys(t)) end
    key = order
  elseif not order or order[key] == nil then
    order = set_order(t, objects.sorted_keys(t, key))
  end
  while true do
    key = order[key]
    if rawequal(key, order) then break end
    local value = rawget(t, key)
    if value ~= nil then return key, value end
  end
  orders[t] = nil
  return nil
end

-- At first a list reaches as far as it is half full. Then its end is looked for from where it last was.
local function border(t)
  local size = borders[t]
  if not size then
    size = -1
    for key in next, t do
      if math.type(key) == "integer" and key > 0 then size = size + 2 end
    end
  end
  while size > 0 and rawget(t, size) == nil do size = size - 1 end
  if size < 0 then size = 0 end
  while rawget(t, size + 1) ~= nil do size = size + 1 end
  borders[t] = size
  return size
end

objects.next, objects.border = next_in_order, border

-- Nil where Lua's own `#` has only one answer.
function objects.length(value)
  if type(value) ~= "table" then return nil end
  local meta = debug.getmetatable(value)
  if meta and rawget(meta, "__len") ~= nil then return nil end
  return objects.border(value)
end

return objects
