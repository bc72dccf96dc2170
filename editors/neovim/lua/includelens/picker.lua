-- Lets the user pick a file that the server knows, whether or not it is on disk.

local server = require('includelens.server')
local text = require('includelens.text')

local M = {}

local max_listed = 50

--- Neovim's own menu cannot filter, so a long list is first narrowed by a part of the path.
---@param prompt string
---@param search fun(query: string, on_found: fun(paths: string[], total: integer))
---@param on_path fun(path: string)
local function pick(prompt, search, on_path)
  local function offer(paths)
    if #paths == 0 then
      return text.notify('no such file is known; see :IncludeLens status', vim.log.levels.WARN)
    end
    local options = { prompt = text.printable(prompt), kind = 'includelens.file', format_item = text.printable }
    vim.ui.select(paths, options, function(path)
      if path then
        on_path(path)
      end
    end)
  end
  search('', function(paths, total)
    if total <= max_listed then
      return offer(paths)
    end
    local question = ('%s (a part of one of %s): '):format(prompt, text.counted(total, 'path'))
    vim.ui.input({ prompt = text.printable(question) }, function(query)
      if query then
        search(query, offer)
      end
    end)
  end)
end

---@param client vim.lsp.Client
---@param prompt string
---@param on_file fun(file: string)
function M.any_file(client, prompt, on_file)
  pick(prompt, function(query, on_found)
    server.ask(client, 'files', { query = query, limit = max_listed }, function(found)
      on_found(found.files, found.total)
    end)
  end, on_file)
end

---@param client vim.lsp.Client
---@param file string
---@param on_header fun(header: string)
function M.header_of(client, file, on_header)
  ---@param reach includelens.Reach
  server.ask(client, 'includes', { file = file }, function(reach)
    pick(('Why is … included in %s?'):format(vim.fs.basename(file)), function(query, on_found)
      local wanted, paths = query:gsub('[<>"]', ''):lower(), {}
      for _, header in ipairs(reach.files) do
        local path = header.path:lower()
        if path:find(wanted, 1, true) then
          table.insert(paths, vim.fs.basename(path) == wanted and 1 or #paths + 1, header.path)
        end
      end
      on_found(vim.list_slice(paths, 1, max_listed), #paths)
    end, on_header)
  end)
end

return M
