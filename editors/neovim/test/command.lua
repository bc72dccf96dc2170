-- :IncludeLens, its completion and its options.
local t = ...

local function completions(line)
  return vim.fn.getcompletion('IncludeLens ' .. line, 'cmdline')
end

vim.lsp.enable('includelens')
t.open('src/shape.h')
t.see('included by 2 files · a change rebuilds 2 units.* · as compiled in main.cpp')
t.see('"extra.h"[^\n]*inactive')

t.equal(completions('w'), { 'who', 'why' })
t.equal(completions('who heav'), { 'src/heavy.h' })
t.equal(completions('unit oth'), { 'src/other.cpp' })
t.equal(completions('top '), {})
for command, message in pairs({
  ['whom'] = "unknown subcommand 'whom'; try cancel, cost",
  ['top 3'] = 'takes no argument',
  ['who haevy.h'] = 'heavy%.h',
}) do
  vim.cmd('IncludeLens ' .. command)
  t.notified(message)
end

vim.cmd('IncludeLens who')
t.see('Who pulls in src/shape.h')
t.type('q2G<Cmd>IncludeLens who<CR>')
t.see('Who pulls in src/heavy.h\n3 files, 1 direct\n└─ src/shape.h:2\n   ├─ src/main.cpp:1\n   └─ src/other.cpp:1')
t.type('zM')
t.see('└▸ src/shape.h:2  %+2')
t.type('zRG<Cmd>IncludeLens includes<CR>')
t.see('What src/other.cpp pulls in')
t.equal(vim.list_slice(t.quickfix(), 1, 3), { 'src/other.cpp:1', 'src/shape.h:2', 'src/shape.h:4' })
t.type('jjo')
t.equal(t.place(), 'src/extra.h:1')
vim.cmd('IncludeLens why small.h')
t.see('Why extra.h sees small.h\nit does not')

-- There is one tree, which follows the user to another tab page and outlives every other window.
t.type('<Cmd>tabnew src/main.cpp<CR>')
t.see('"shape.h" +20%.0 kB')
vim.cmd('IncludeLens who heavy.h')
t.see('Who pulls in src/heavy.h')
t.type('<Cmd>silent tabonly | silent only<CR><CR>')
t.equal(t.place(), 'src/shape.h:2')
t.equal({ vim.fn.winnr('$'), vim.wo.foldmethod, vim.wo.statusline:find('Tab: fold') }, { 2, 'manual' })

-- An answer waits while the user types.
t.open('src/shape.h')
t.type('<Cmd>IncludeLens top<CR>A')
t.settle()
t.type(' ')
t.equal(vim.fn.expand('%:t'), 'shape.h')
t.type('<BS><Esc>')
t.see('The most expensive includes')
t.type('q')

t.action(2, 'Choose the translation unit')
t.equal(t.pick('other.cpp'), { 'src/main.cpp (current)', 'src/other.cpp' })
t.see('as compiled in other.cpp')
t.see('"extra.h" +▲ unused%? saves 12%.0 kB')
vim.cmd('IncludeLens unit main.cpp')
t.see('as compiled in main.cpp')

vim.cmd('IncludeLens toggle')
t.see_no('kB')
vim.g.includelens = { figures = 'long', open = 'quickfix' }
vim.cmd('IncludeLens toggle')
t.see('"heavy.h" +pulls 1 file, 20%.0 kB')
vim.cmd('IncludeLens top')
t.see('src/shape.h|2| saves 40%.0 kB · units 2 · heavy.h')
t.equal(vim.bo.buftype, 'quickfix')
vim.cmd('IncludeLens cost')
t.pick('src/main.cpp')
t.see('src/main.cpp|2| small.h')
