-- The questions that lenses, code actions and :IncludeLens share.

local server = require('includelens.server')
local text = require('includelens.text')

local M = {}

---@alias includelens.Question 'who'|'includes'|'why'|'cost'|'top'|'status'

--- Fills the quickfix list with the answer, and opens that or the tree.
---@param client vim.lsp.Client
---@param question includelens.Question
---@param params table
function M.ask(client, question, params)
  server.ask(client, question == 'who' and 'whoIncludes' or question, params, function(result)
    ---@type includelens.Answer
    local answer = require('includelens.answers')[question](result)
    if #answer.nodes > 0 then
      require('includelens.quickfix').set(client, answer)
    end
    if #answer.nodes > 0 and require('includelens.options').get('open') == 'quickfix' then
      vim.cmd('botright copen')
    else
      require('includelens.tree').show(client, answer)
    end
  end)
end

--- Times the project. Unlike a question, it is not cancelled by the next one.
---@param client vim.lsp.Client
function M.measure(client)
  text.notify('measuring compile times, for a minute at most')
  ---@param result includelens.Measurement
  server.request(client, 'measure', {}, function(err, result)
    if err then
      return text.notify(err.message, vim.log.levels.WARN)
    end
    local rough = #result.scaledByBytes > 0 and (', %d only by bytes'):format(#result.scaledByBytes) or ''
    local units = text.counted(result.units, 'unit')
    text.notify(('timed %s%s; %.0f%% of the code'):format(units, rough, 100 * result.coverage))
  end)
end

--- Names each unit by its source, or by its longer id if the source is compiled more than once.
---@param found includelens.Units
---@return table<string, string> names The names, keyed by unit id.
function M.unit_names(found)
  local entries, names = {}, {}
  for _, unit in ipairs(found.units) do
    entries[unit.file] = (entries[unit.file] or 0) + 1
  end
  for _, unit in ipairs(found.units) do
    names[unit.id] = entries[unit.file] == 1 and unit.file or unit.id
  end
  return names
end

--- Lets the user pick the translation unit in which a header's figures are computed.
---@param client vim.lsp.Client
---@param file string
function M.choose_unit(client, file)
  ---@param found includelens.Units
  server.ask(client, 'units', { file = file }, function(found)
    local name = vim.fs.basename(file)
    if #found.units == 0 then
      return text.notify('no translation unit reads ' .. name)
    end
    local names = M.unit_names(found)
    vim.ui.select(found.units, {
      prompt = text.printable(('Choose the translation unit for %s (or type :IncludeLens unit <Tab>)'):format(name)),
      kind = 'includelens.unit',
      format_item = function(unit)
        local notes = (unit.id == found.unit and ' (current)' or '') .. (unit.exact and '' or ' (inexact scan)')
        return text.printable(names[unit.id] .. (unit.configuration and ' in ' .. unit.configuration or '')) .. notes
      end,
    }, function(unit)
      if unit then
        M.set_unit(client, file, unit.id)
      end
    end)
  end)
end

---@param client vim.lsp.Client
---@param file string
---@param unit string An id, or a source file.
function M.set_unit(client, file, unit)
  server.ask(client, 'chooseUnit', { file = file, unit = unit }, function()
    require('includelens.figures').refresh_visible(client.id)
  end)
end

--- Handlers for the commands that the server leaves to its client.
---@return table<string, fun(command: lsp.Command, context: table)>
function M.lsp_commands()
  local commands = {}
  for _, name in ipairs({ 'who', 'includes', 'why', 'cost', 'chooseUnit' }) do
    commands['includelens.' .. name] = function(command, context)
      local client, params = assert(vim.lsp.get_client_by_id(context.client_id)), command.arguments[1]
      if name == 'chooseUnit' then
        M.choose_unit(client, params.file)
      else
        M.ask(client, name, params)
      end
    end
  end
  return commands
end

return M
