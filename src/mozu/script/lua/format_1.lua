-- While the journal of a format 1 save is replayed, keys come in the order of Lua's own hash tables,
-- and mathematics is the C library's, so that the script takes the turns that it took then.
-- Gives a function that ends that, and lets every loop that is under way finish as it began.

local objects, maths = ...
maths.is_strict = false
local next_in_order, border = objects.next, objects.border
local cursors = objects.by_object() -- for each table, the keys at which a loop may stand
local guessed = objects.by_object()

-- Objects came in the order of their addresses, which nobody can know again.
local function has_object_keys(t)
  for key in next, t do
    if objects.HAS_ADDRESS[type(key)] then return true end
  end
end

function objects.next(t, key)
  if key == nil and has_object_keys(t) then cursors[t], guessed[t] = nil, true end
  if guessed[t] then return next_in_order(t, key) end
  local after, value = next(t, key)
  if after == nil then return nil end
  cursors[t] = cursors[t] or {}
  cursors[t][after] = true
  return after, value
end

function objects.border(t)
  objects.borders[t] = rawlen(t)
  return objects.borders[t]
end

return function()
  maths.is_strict = true
  objects.next, objects.border = next_in_order, border
  for t, stood_at in next, cursors do
    local keys = {}
    for key in next, t do keys[#keys + 1] = key end
    local order = objects.set_order(t, keys)
    for key in next, stood_at do
      local is_known, after = pcall(next, t, key) -- Lua remembers the place of a key that was cleared
      if is_known and order[key] == nil then order[key] = after == nil and order or after end
    end
  end
end
