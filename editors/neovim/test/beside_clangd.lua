-- Hover, figures, actions, tree, lenses and an edit, with clangd attached throughout.
local t = ...

vim.lsp.enable('includelens')
t.enable_clangd()
t.open('src/main.cpp')
t.wait_for_clangd()
local preferred = vim.lsp.protocol.make_client_capabilities().general.positionEncodings[1]
t.equal(t.client('includelens').offset_encoding, preferred)
t.see('"shape.h" +20%.0 kB\n')
t.see('of code · a change rebuilds 1 unit\n *#include "shape.h"')
t.see('"small.h"\n')

local hover = t.hover(1)
assert(hover:match('# includelens.*heavy%.h') and hover:match('# clangd.*provides'), hover)

local titles = t.action(2, 'Who pulls this in?')
assert(table.concat(titles, '\n'):match('remove #include directive %[clangd%]'), vim.inspect(titles))
t.see('Who pulls in src/small.h\n1 file, 1 direct\n└─ src/main.cpp:2')
t.equal(t.quickfix(), { 'src/main.cpp:2' })
t.type('q')

t.action(1, "What do this file's includes cost?")
t.see('saves +units +here +pulls +files\n├▸ +20%.0 kB +1 +20%.0 kB +20%.0 kB +2 +shape.h')
t.equal(t.quickfix(), { 'src/main.cpp:1', 'src/main.cpp:2' })
t.type('<Tab>')
t.see('├─ src/heavy.h +20%.0 kB')
t.type('<Tab>')
t.see_no('src/heavy.h')
t.type('j<CR>')
t.equal(t.place(), 'src/main.cpp:2')

-- The file uses nothing from heavy.h, but deleting the line saves nothing, so it gets only its cost.
t.type('o#include "heavy.h"<Esc>')
t.see('"heavy.h" +20%.0 kB\n')
t.action(3, 'Why is this here?')
t.see('Why main.cpp sees heavy.h\n2 chains')
t.equal(t.quickfix(), { 'src/main.cpp:3', 'src/heavy.h:1', 'src/main.cpp:1', 'src/shape.h:2', 'src/heavy.h:1' })
t.type('Gk<CR>')
t.equal(t.place(), 'src/shape.h:2')

t.open('src/main.cpp')
t.show_lenses()
local before = t.see('([%d.]+ k?B) of code')
t.type('3Gdd')
t.see_no('"heavy.h"')
t.type('ggdd')
t.see_no(vim.pesc(before) .. ' of code')
t.see('%d B of code')
t.type('gg<Cmd>lua vim.lsp.codelens.run()<CR>')
t.see('What the includes of src/main.cpp cost')
t.type('q')

t.wait("clangd's error about the missing type", function()
  return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) > 0
end)
