-- The steps to a faster build. Each kind asks another method for its edits, and all are then treated alike.

local text = require('includelens.text')

local M = {}

---@class includelens.Remedy
---@field name string
---@field saves includelens.Saving? What a plan that is in force saves is no longer to be had.
---@field method 'speedUp'|'advise'|'split'
---@field params fun(verify: boolean): table
---@field needs_proof boolean? A plan that is wrong changes the program silently, so it is never applied unverified.

--- All unity groups and precompiled headers are one plan, and are applied together.
---@param ranking includelens.SpeedUp
---@return includelens.Remedy?
local function plan_of(ranking)
  local parts = vim.tbl_filter(function(step)
    return step.kind == 'unity' or step.kind == 'precompile'
  end, ranking.steps)
  local others = #parts > 1 and ', with ' .. text.counted(#parts - 1, 'related step') or ''
  return parts[1] and {
    name = ranking.inForce and 'Update the plan' or parts[1].summary .. others,
    saves = not ranking.inForce and ranking.saves or nil,
    method = 'speedUp',
    params = function(verify)
      return verify and { diff = true } or { edits = true }
    end,
    needs_proof = true,
  }
end

--- Returns the steps, with the one that saves most first.
---@param ranking includelens.SpeedUp
---@return includelens.Remedy[]
function M.of(ranking)
  local steps = { plan_of(ranking) }
  for _, step in ipairs(ranking.steps) do
    if step.kind == 'advice' or step.kind == 'split' then
      table.insert(steps, {
        name = step.summary,
        saves = step.saves,
        method = step.kind == 'advice' and 'advise' or 'split',
        params = function(verify)
          return { header = step.header, verify = verify }
        end,
      })
    end
  end
  local function worth(step)
    return step.saves and (ranking.build.seconds and (step.saves.seconds or 0) or step.saves.codeBytes) or -1
  end
  table.sort(steps, function(a, b)
    return worth(a) > worth(b)
  end)
  return steps
end

--- Says why a proposal has no edits.
---@param proposal includelens.Proposal
---@return string
function M.refusal(proposal)
  local failed = vim.iter(proposal.advice or {}):find(function(piece)
    return piece.reason ~= nil
  end)
  return 'nothing to apply: ' .. (proposal.reason or failed and failed.reason or 'no file would change')
end

--- Returns what the user should know of a proposal, as one sentence for each line.
---@param proposal includelens.Proposal
---@param is_verified boolean
---@return string[]
function M.notes(proposal, is_verified)
  local verdict = is_verified and 'Verified: every unit at risk compiles to the same code.' or 'Unverified.'
  local notes = { ('Saves %s. %s'):format(text.cost(proposal.saves), verdict) }
  for _, piece in ipairs(proposal.advice or {}) do
    table.insert(notes, piece.reason and ('Left out: %s: %s'):format(piece.summary, piece.reason) or piece.summary)
  end
  if #(proposal.unbuiltAtRisk or {}) > 0 then
    table.insert(notes, text.counted(#proposal.unbuiltAtRisk, 'unbuilt file') .. ' could not be checked.')
  end
  if proposal.summary then
    table.insert(notes, proposal.summary .. '.')
    notes[#notes + 1] = not proposal.listed and 'If your build lists its headers, add the new one there.' or nil
  end
  return vim.list_extend(notes, proposal.notes or {})
end

return M
