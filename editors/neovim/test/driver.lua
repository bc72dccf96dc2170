-- Drives Neovim as a user does: types keys and reads the screen. tests/e2e/test_neovim.py makes the project.
-- A scenario is a coroutine, so that the editor's main loop runs while it waits.

local M = { notifications = {} }

local timeout_ms = 12000

local function pause()
  local scenario = coroutine.running()
  vim.defer_fn(function()
    coroutine.resume(scenario)
  end, 10)
  coroutine.yield()
end

function M.screen()
  vim.cmd('redraw')
  local lines = {}
  for row = 1, vim.o.lines do
    local cells = {}
    for column = 1, vim.o.columns do
      cells[column] = vim.fn.screenstring(row, column)
    end
    lines[row] = table.concat(cells):gsub('%s+$', '')
  end
  return table.concat(lines, '\n')
end

function M.wait(what, condition)
  local deadline = vim.uv.now() + timeout_ms
  while true do
    local value = condition()
    if value then
      return value
    end
    assert(vim.uv.now() < deadline, 'gave up waiting for ' .. what)
    pause()
  end
end

function M.see(pattern)
  return M.wait(pattern, function()
    return M.screen():match(pattern)
  end)
end

function M.see_no(pattern)
  M.wait('no ' .. pattern, function()
    return not M.screen():match(pattern)
  end)
end

function M.equal(actual, expected)
  assert(vim.deep_equal(actual, expected), vim.inspect(actual) .. ' is not ' .. vim.inspect(expected))
end

function M.type(keys)
  vim.g.typed = false
  vim.api.nvim_input(keys .. '<Cmd>let g:typed = v:true<CR>')
  M.wait('the keys ' .. keys, function()
    return vim.g.typed
  end)
end

function M.client(name)
  return vim.lsp.get_clients({ name = name, bufnr = 0 })[1]
end

function M.open(path)
  vim.cmd('silent only | silent edit ' .. vim.fn.fnameescape(path))
  return M.wait('a server for ' .. path, function()
    return M.client('includelens')
  end)
end

function M.settle()
  M.equal(M.client('includelens'):request_sync('includelens/settle', vim.empty_dict(), timeout_ms).err, nil)
end

--- Returns the cursor's position as "file:line".
function M.place()
  return vim.fn.expand('%:.') .. ':' .. vim.fn.line('.')
end

function M.quickfix()
  return vim.tbl_map(function(item)
    return vim.fn.fnamemodify(vim.api.nvim_buf_get_name(item.bufnr), ':.') .. ':' .. item.lnum
  end, vim.fn.getqflist())
end

function M.notified(pattern)
  M.wait('the message ' .. pattern, function()
    return #M.notifications > 0
  end)
  local message = table.remove(M.notifications, 1)
  assert(message:match(pattern), message .. ' is not ' .. pattern)
end

local menu

--- Picks from the next menu, and returns all its titles.
function M.pick(wanted)
  local offered = M.wait('a menu', function()
    return menu
  end)
  menu = nil
  local titles = vim.tbl_map(offered.options.format_item, offered.items)
  for index, title in ipairs(titles) do
    if title:find(wanted, 1, true) then
      offered.choose(offered.items[index], index)
      return titles
    end
  end
  error(wanted .. ' is not among ' .. vim.inspect(titles))
end

function M.action(line, title)
  M.type(line .. 'Ggra')
  return M.pick(title)
end

function M.hover(line)
  M.type(line .. 'G$hK')
  local window = M.wait('a hover', function()
    return vim.b.lsp_floating_preview
  end)
  local text = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false), '\n')
  vim.api.nvim_win_close(window, true)
  M.wait('the hover to close', function()
    return not vim.b.lsp_floating_preview
  end)
  return text
end

function M.show_lenses()
  if vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = 0 })
  else
    vim.lsp.codelens.refresh({ bufnr = 0 })
  end
end

function M.enable_clangd()
  vim.lsp.config('clangd', {
    cmd = { 'clangd-19', '--background-index=false', '-j=1', '--log=error' },
    filetypes = { 'cpp' },
    root_markers = { 'compile_commands.json' },
  })
  vim.lsp.enable('clangd')
end

function M.wait_for_clangd()
  M.wait("clangd's warning of an unused include", function()
    return vim.iter(vim.diagnostic.get(0)):any(function(diagnostic)
      return diagnostic.code == 'unused-includes'
    end)
  end)
end

--- Runs a scenario file and quits. A message that the scenario did not expect fails it.
function M.run(path)
  vim.opt.columns, vim.opt.lines, vim.opt.swapfile, vim.opt.report = 150, 50, false, 1000
  vim.opt.showmode = false
  vim.opt.shortmess:append('Fq')
  vim.notify = function(message)
    table.insert(M.notifications, message)
  end
  vim.ui.select = function(items, options, choose)
    menu = { items = items, options = options, choose = choose }
  end
  vim.schedule(coroutine.wrap(function()
    local passed, failure = xpcall(function()
      assert(loadfile(path))(M)
      M.equal(M.notifications, {})
    end, debug.traceback)
    if not passed then
      io.stdout:write(failure, '\n', vim.inspect(M.notifications), '\n', M.screen(), '\n')
    end
    vim.cmd(passed and 'qall!' or 'cquit!')
  end))
end

return M
