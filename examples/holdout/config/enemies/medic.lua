-- A medic runs to the nearest wounded comrade and heals him. He has three dressings.

local wounded = {} -- by name, such as "#12"

game.on("spawn", game.own(), function(event) game.memory("#" .. event.who_id).dressings = 3 end)
game.on("hit", function(hit) if hit.damage > 0 then wounded["#" .. hit.target_id] = true end end)
game.on("death", function(death) wounded["#" .. death.target_id] = nil end)

local function patient_for(me)
  local nearest, reach = nil, 25
  for name in pairs(wounded) do
    local man = game.find(name)
    if man and man.alive and man.team == me.team and name ~= me.name and game.distance(me.name, name) < reach then
      nearest, reach = name, game.distance(me.name, name)
    end
  end
  if game.memory(me.name).dressings > 0 then return nearest, reach end
end

game.behaviour("medic", {
  { -- Beside him: two seconds on one knee, which is the moment to shoot.
    when = function(me)
      local patient, distance = patient_for(me)
      return patient and distance < 2
    end,
    run = function(me)
      local patient, mine = patient_for(me), game.memory(me.name)
      game.order(me.name, me.pos)
      game.direct(me.name, { crouch = true, face = patient })
      game.wait(2)
      if wounded[patient] then
        game.heal(patient)
        game.sound("pickup", patient)
        wounded[patient], mine.dressings = nil, mine.dressings - 1
      end
    end,
  },
  { -- On his way.
    when = patient_for,
    run = function(me)
      game.direct(me.name, { sprint = true })
      game.order(me.name, (patient_for(me)))
      game.wait(0.5)
    end,
  },
})
game.behave(game.own(), "medic")
