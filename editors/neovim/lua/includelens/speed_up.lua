-- :IncludeLens speed-up: the ranking in a picker, from which a step is previewed, verified, applied or undone.

local diff = require('includelens.diff')
local history = require('includelens.history')
local server = require('includelens.server')
local steps = require('includelens.steps')
local text = require('includelens.text')

local api = vim.api

local M = {}

---@alias includelens.Choice {label: string, run: fun()}

--- Cancels the request that is awaited.
---@type fun()?
local cancel

---@param message string
local function refuse(message)
  text.notify(message, vim.log.levels.WARN)
end

--- Sends a request that may take minutes. Unlike a question, it is not cancelled by the next one.
---@param client vim.lsp.Client
---@param activity string
---@param method string
---@param params table
---@param on_result fun(result: any)
local function work(client, activity, method, params, on_result)
  if cancel then
    return refuse('still at work; wait, or use :IncludeLens cancel')
  end
  text.notify(activity .. '; :IncludeLens cancel stops it')
  cancel = server.await(client, method, params, on_result, function()
    cancel = nil
    api.nvim_echo({ { '' } }, false, {}) -- The command line would still say that work goes on.
  end)
end

function M.cancel()
  if not cancel then
    return refuse('there is nothing to cancel')
  end
  cancel()
  text.notify('cancelled')
end

---@param prompt string
---@param choices includelens.Choice[]
local function choose(prompt, choices)
  vim.ui.select(choices, {
    prompt = text.printable(prompt),
    kind = 'includelens.step',
    format_item = function(choice)
      return text.printable(choice.label)
    end,
  }, function(choice)
    if choice then
      -- Neovim's own menu stays on the screen, and any message below it would need another key.
      vim.cmd('redraw')
      choice.run()
    end
  end)
end

--- Returns a test for whether any of the project's buffers has been edited since this call.
---@param client vim.lsp.Client
---@return fun(): boolean
local function watch_buffers(client)
  local ticks = {}
  for bufnr in pairs(client.attached_buffers) do
    ticks[bufnr] = api.nvim_buf_get_changedtick(bufnr)
  end
  return function()
    return vim.iter(pairs(client.attached_buffers)):any(function(bufnr)
      if ticks[bufnr] then
        return ticks[bufnr] ~= api.nvim_buf_get_changedtick(bufnr)
      end
      return vim.bo[bufnr].modified
    end)
  end
end

---@param client vim.lsp.Client
---@param step includelens.Remedy
---@param verify boolean
---@param on_proposal fun(proposal: includelens.Proposal, notes: string[])
local function propose(client, step, verify, on_proposal)
  ---@param proposal includelens.Proposal
  work(client, verify and 'verifying' or 'planning the edits', step.method, step.params(verify), function(proposal)
    if #(proposal.edits or {}) == 0 then
      return refuse(steps.refusal(proposal))
    end
    on_proposal(proposal, steps.notes(proposal, verify))
  end)
end

--- It asks anew, since files may have changed after a preview. The server remembers what it has verified.
---@param client vim.lsp.Client
---@param step includelens.Remedy
---@param verify boolean
local function apply(client, step, verify)
  local was_edited = watch_buffers(client)
  propose(client, step, verify, function(proposal, notes)
    server.await(client, 'workspaceEdit', { edits = proposal.edits }, function(edit)
      if was_edited() then
        return refuse('nothing was applied, as a file was edited meanwhile; try again')
      end
      history.apply(client, edit, step.name, notes)
    end)
  end)
end

local offer_actions

---@param client vim.lsp.Client
---@param step includelens.Remedy
---@param verify boolean
local function preview(client, step, verify)
  propose(client, step, verify, function(proposal, notes)
    local changes = diff.changes_of(proposal.edits, function(file)
      return server.absolute(client, file)
    end)
    diff.show(vim.list_extend({ 'Preview: ' .. step.name }, notes), changes, {
      lhs = '<Enter>',
      label = verify and 'apply' or 'verify or apply',
      run = function()
        if verify then
          return apply(client, step, true)
        end
        offer_actions(client, step)
      end,
    })
  end)
end

---@param client vim.lsp.Client
---@param step includelens.Remedy
function offer_actions(client, step)
  local function action(label, act, verify)
    return {
      label = label,
      run = function()
        act(client, step, verify)
      end,
    }
  end
  choose(step.name, {
    action('Preview', preview, false),
    action(step.needs_proof and 'Verify (one to four unoptimised builds)' or 'Verify', preview, true),
    action('Verify and apply', apply, true),
    not step.needs_proof and action('Apply unverified', apply, false) or nil,
  })
end

---@param client vim.lsp.Client
---@param ranking includelens.SpeedUp
---@return includelens.Choice[]
local function choices_of(client, ranking)
  local choices, applied_names = {}, {}
  local function add(figure, name, run)
    local padding = (' '):rep(13 - api.nvim_strwidth(figure))
    table.insert(choices, { label = padding .. figure .. '  ' .. name, run = run })
  end
  for _, applied in ipairs(history.applied) do
    applied_names[applied.name] = true
  end
  for _, step in ipairs(steps.of(ranking)) do
    -- Until CMake runs again, the server does not see that the plan is there.
    if not (step.needs_proof and applied_names[step.name]) then
      add(step.saves and text.brief(step.saves) or 'in force', step.name, function()
        offer_actions(client, step)
      end)
    end
  end
  for applied in vim.iter(history.applied):rev() do
    add('applied', applied.name, function()
      history.show(applied)
    end)
  end
  return choices
end

--- Ranking a large project takes a minute, so the latest ranking serves until a buffer or a step changes a file.
---@type {client: vim.lsp.Client, ranking: includelens.SpeedUp, time: string, is_outdated: fun(): boolean}?
local latest

local function offer_latest()
  local client, ranking = assert(latest).client, assert(latest).ranking
  local choices = choices_of(client, ranking)
  local whole = text.brief(ranking.build) .. (ranking.build.seconds and ' of parsing' or ' of code')
  local heading = #choices > 0 and ('Of %s, each saves:'):format(whole) or 'No step would make the build faster.'
  table.insert(choices, {
    label = ('Rank again (this is from %s)'):format(assert(latest).time),
    run = function()
      latest = nil
      M.rank(client)
    end,
  })
  choose(vim.trim(table.concat(ranking.notes, ' ') .. ' ' .. heading), choices)
end

---@param client vim.lsp.Client
function M.rank(client)
  if latest and latest.client == client and not latest.is_outdated() then
    return offer_latest()
  end
  local was_edited, last_applied = watch_buffers(client), history.applied[#history.applied]
  local function is_outdated()
    return was_edited() or last_applied ~= history.applied[#history.applied]
  end
  work(client, 'ranking the steps', 'speedUp', {}, function(ranking)
    latest = { client = client, is_outdated = is_outdated, ranking = ranking, time = vim.fn.strftime('%H:%M') }
    offer_latest()
  end)
end

return M
