-- :IncludeLens and its completion.

local launch = require('includelens.launch')
local picker = require('includelens.picker')
local questions = require('includelens.questions')
local server = require('includelens.server')
local speed_up = require('includelens.speed_up')
local text = require('includelens.text')

local M = {}

local completion_wait_ms = 1000
local max_completions = 200
local top_shown = 50

---@param message string
local function refuse(message)
  text.notify(message, vim.log.levels.WARN)
end

--- Returns the file of the tree row under the cursor, or else the current buffer's if that is C or C++.
---@return string?
local function current_file()
  local node = require('includelens.tree').current_node()
  if node then
    return node.file
  end
  local name = vim.api.nvim_buf_get_name(0)
  local is_code = vim.list_contains(vim.lsp.config.includelens.filetypes or {}, vim.bo.filetype)
  return is_code and vim.bo.buftype == '' and name ~= '' and name or nil
end

--- Calls back with the header that the cursor's line includes, if it includes one.
---@param client vim.lsp.Client
---@param file string? The file that the command is about.
---@param on_header fun(header: string?)
local function with_header_at_cursor(client, file, on_header)
  if not vim.lsp.buf_is_attached(0, client.id) or file ~= vim.api.nvim_buf_get_name(0) then
    return on_header(nil)
  end
  local line = vim.fn.line('.')
  local params = { textDocument = { uri = vim.uri_from_bufnr(0) } }
  ---@param document includelens.Document
  server.ask(client, 'document', params, function(document)
    local include = vim.iter(document.includes):find(function(candidate)
      return candidate.line == line
    end)
    on_header(include and (include.path or include.name))
  end)
end

---@class includelens.Subcommand
---@field run fun(client: vim.lsp.Client, argument: string?, file: string?)
---@field argument 'file'|'unit'|'path'|nil
---@field needs_file 'always'|'without argument'|nil

---@param question includelens.Question
---@return includelens.Subcommand
local function about_header(question)
  return {
    argument = 'file',
    needs_file = 'without argument',
    run = function(client, argument, file)
      with_header_at_cursor(client, file, function(header)
        questions.ask(client, question, { file = argument or header or file })
      end)
    end,
  }
end

---@type table<string, includelens.Subcommand>
local subcommands = {
  who = about_header('who'),
  includes = about_header('includes'),
  why = {
    argument = 'file',
    needs_file = 'always',
    run = function(client, argument, file)
      local function ask(header)
        questions.ask(client, 'why', { from = file, to = header })
      end
      with_header_at_cursor(client, file, function(header)
        if argument or header then
          ask(argument or header)
        else
          picker.header_of(client, assert(file), ask)
        end
      end)
    end,
  },
  cost = {
    argument = 'file',
    needs_file = 'without argument',
    run = function(client, argument, file)
      questions.ask(client, 'cost', { file = argument or file })
    end,
  },
  unit = {
    argument = 'unit',
    needs_file = 'always',
    run = function(client, argument, file)
      if argument then
        questions.set_unit(client, assert(file), argument)
      else
        questions.choose_unit(client, assert(file))
      end
    end,
  },
  top = {
    run = function(client)
      questions.ask(client, 'top', { limit = top_shown })
    end,
  },
  ['speed-up'] = { run = speed_up.rank },
  cancel = { run = speed_up.cancel },
  undo = {
    run = function()
      require('includelens.history').undo()
    end,
  },
  maps = { argument = 'path', run = launch.load_maps },
  measure = {
    run = function(client)
      questions.measure(client)
    end,
  },
  status = {
    run = function(client)
      questions.ask(client, 'status', {})
    end,
  },
  toggle = {
    run = function()
      require('includelens.figures').toggle()
    end,
  },
}

---@return string[]
local function subcommand_names()
  local names = vim.tbl_keys(subcommands)
  table.sort(names)
  return names
end

---@param words string[]
---@param picks boolean Whether to pick the file, even though the window shows one.
function M.run(words, picks)
  local name = words[1] or 'status'
  local subcommand = subcommands[name]
  if not subcommand then
    return refuse(("unknown subcommand '%s'; try %s"):format(name, table.concat(subcommand_names(), ', ')))
  end
  local argument = words[2] and table.concat(words, ' ', 2)
  if argument and not subcommand.argument then
    return refuse(name .. ' takes no argument')
  end
  local client, file = launch.ensure(), not picks and current_file() or nil
  if not client then
    return refuse('no server could be started here; see :checkhealth includelens')
  end
  if not file and (subcommand.needs_file == 'always' or subcommand.needs_file and not argument) then
    return picker.any_file(client, ('IncludeLens %s: choose a file'):format(name), function(picked)
      subcommand.run(client, argument, picked)
    end)
  end
  subcommand.run(client, argument == '%' and file or argument, file)
end

--- Returns an empty table while the server is busy, because completion must not hang the command line.
---@param method string
---@param params table
---@return table
local function quick_result(method, params)
  local client, result = server.current(), nil
  if client then
    params.wait = false
    server.request(client, method, params, function(err, reply)
      result = not err and reply or {}
    end)
    vim.wait(completion_wait_ms, function()
      return result ~= nil
    end, 5)
  end
  return result or {}
end

---@param kind 'file'|'unit'|'path'
---@param query string
---@return string[]
local function candidates(kind, query)
  if kind == 'path' then
    return vim.fn.getcompletion(query, 'file')
  elseif kind == 'file' then
    return quick_result('files', { query = query, limit = max_completions }).files or {}
  end
  local found = quick_result('units', { file = current_file() })
  local names = vim.tbl_filter(function(name)
    return name:lower():find(query:lower(), 1, true) ~= nil
  end, found.units and vim.tbl_values(questions.unit_names(found)) or {})
  table.sort(names)
  return names
end

---@param lead string The word being completed.
---@param line string The command line up to the cursor.
---@return string[]
function M.complete(lead, line)
  local name = line:match('^.-%u%a*!?%s+(%S+)%s')
  if not name then
    return vim.tbl_filter(function(candidate)
      return vim.startswith(candidate, lead)
    end, subcommand_names())
  end
  local kind = vim.tbl_get(subcommands, name, 'argument')
  local found = kind and candidates(kind, (lead:gsub('\\(.)', '%1'))) or {}
  local words = {}
  for _, candidate in ipairs(found) do
    -- A line break in a name would end the command and start another.
    words[#words + 1] = not candidate:find('%c') and vim.fn.escape(candidate, ' \\') or nil
  end
  return words
end

return M
