-- Defines :IncludeLens, the highlight groups and two autocommands. Nothing else loads until it is needed.

if vim.g.loaded_includelens or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.g.loaded_includelens = true

for name, link in pairs({
  IncludeLensFigure = 'LspCodeLens',
  IncludeLensActionable = 'WarningMsg',
  IncludeLensStale = 'DiagnosticUnnecessary',
  IncludeLensTitle = 'Title',
  IncludeLensPath = 'Directory',
  IncludeLensAmount = 'Number',
  IncludeLensNote = 'Comment',
  IncludeLensWarning = 'DiagnosticWarn',
}) do
  vim.api.nvim_set_hl(0, name, { link = link, default = true })
end

vim.api.nvim_create_user_command('IncludeLens', function(call)
  require('includelens.command').run(call.fargs, call.bang)
end, {
  nargs = '*',
  bang = true,
  complete = function(lead, line, cursor)
    return require('includelens.command').complete(lead, line:sub(1, cursor))
  end,
  desc = 'Ask what includes pull in, why, and what they cost',
})

local group = vim.api.nvim_create_augroup('includelens', {})

vim.api.nvim_create_autocmd('BufReadPost', {
  group = group,
  pattern = { '*.map', '*.txt', '*.md', '*.html', '*.xhtml' },
  callback = function(event)
    if vim.fn.search([[\C<area [^>]*\(id="[nN]ode\d\|href="[^"]*_8\w\+\.x\?html\)]], 'cnw') > 0 then
      require('includelens.launch').attach_to_map(event.buf)
    end
  end,
})

vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'includelens' then
      require('includelens.server').follow(client, event.buf)
      require('includelens.figures').attach(client, event.buf)
    end
  end,
})
