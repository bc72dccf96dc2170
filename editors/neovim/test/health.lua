-- :checkhealth and :help.
local t = ...

local function report()
  vim.cmd('silent checkhealth includelens')
  return t.wait('the report', function()
    return vim.bo.filetype == 'checkhealth' and table.concat(vim.fn.getline(1, '$'), '\n')
  end)
end

vim.lsp.enable('includelens')
t.open('src/main.cpp')
t.see('20%.0 kB')
local healthy = report()
assert(healthy:match('OK includelens %d.*OK 2 translation units from') and not healthy:match('WARNING'), healthy)
vim.cmd('bwipeout')

vim.g.includelens = { figure = 'long', open = 'window' }
vim.lsp.config('includelens', { cmd = { 'no-such-program' } })
local broken = report()
assert(broken:match('ERROR `no%-such%-program` is not found.*figure is not an option.*tree, quickfix'), broken)

local topics = vim.tbl_map(function(name)
  return ':IncludeLens-' .. name
end, vim.fn.getcompletion('IncludeLens ', 'cmdline'))
for _, topic in ipairs({ 'includelens', unpack(topics) }) do
  vim.cmd.help(topic)
  assert(vim.fn.getline('.'):find('*' .. topic .. '*', 1, true), topic)
end

local help = vim.api.nvim_get_runtime_file('doc/includelens.txt', false)[1]
vim.fn.mkdir('doc')
vim.fn.writefile(vim.fn.readfile(help), 'doc/includelens.txt')
vim.cmd.helptags('doc')
t.equal(vim.fn.readfile(vim.fs.dirname(help) .. '/tags'), vim.fn.readfile('doc/tags'))
