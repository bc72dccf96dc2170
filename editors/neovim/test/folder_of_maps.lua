-- A folder that holds nothing but maps.
local t = ...

--- A server that has just started may also say that it is still indexing.
local function take_messages()
  local messages = table.concat(t.notifications, '\n')
  t.notifications = {}
  return messages
end

vim.lsp.enable('includelens')
vim.cmd('IncludeLens who')
t.equal(t.pick('util/log.h'), { 'Engine.h', 'util/log.h' })
assert(take_messages():match('1 Doxygen map loaded'))
t.see("Who pulls in util/log.h.*Engine.h +from Doxygen's maps")

vim.cmd('IncludeLens! why')
t.pick('Engine.h')
t.pick('util/log.h')
t.see('Why Engine.h sees log.h\n1 chain')
t.type('q')

t.open('log_8h__dep__incl.map')
t.wait('the server to attach', function()
  return t.client('includelens').initialized
end)
assert(t.hover(4):match('Engine%.h. includes .util/log%.h'))

vim.cmd('IncludeLens maps absent')
t.notified('absent does not exist')
vim.cmd('IncludeLens maps ../many')
t.see('60 Doxygen maps')
vim.ui.input = function(_, on_text)
  on_text('<part17')
end
vim.cmd('IncludeLens who')
t.equal(t.pick('part17'), { 'util/part17.h' })
t.see('Who pulls in util/part17.h')
t.type('q')

vim.cmd('IncludeLens maps')
t.see('1 Doxygen map · 2 files')
assert(take_messages():match('1 Doxygen map loaded'))
t.type('q')
assert(t.hover(3):match('Pulls in at least 1 file'))
