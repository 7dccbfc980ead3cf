-- What Lua would ask of the C library, whose last bits differ between machines, it asks of core/strictmath.py.

local strict = ...
local maths = { is_strict = true }

local function number(name, place, ...)
  local value = select(place, ...)
  local found = tonumber(value)
  if found then return found end
  local kind = select("#", ...) < place and "no value" or type(value)
  error("bad argument #" .. place .. " to '" .. name .. "' (number expected, got " .. kind .. ")", 3)
end

for name in string.gmatch("acos asin cos exp sin tan", "%S+") do
  local own, luas = strict[name], math[name]
  maths[name] = function(...) return (maths.is_strict and own or luas)(number(name, 1, ...) * 1.0) end
end

for name, usual in pairs { atan = 1.0, log = 2.718281828459045 } do
  local own, luas = name == "atan" and strict.atan2 or strict.log, math[name]
  maths[name] = function(...)
    local first, second = number(name, 1, ...), select(2, ...) ~= nil and number(name, 2, ...) or nil
    if not maths.is_strict then return luas(first, second) end
    return own(first * 1.0, (second or usual) * 1.0)
  end
end

-- Nothing, unless both are numbers.
function maths.power(base, exponent)
  base, exponent = tonumber(base), tonumber(exponent)
  if not (base and exponent and maths.is_strict) then return nil end
  return exponent == 2 and base * 1.0 * base or strict.power(base * 1.0, exponent * 1.0)
end

return maths
