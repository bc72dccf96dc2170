-- Defines :IncludeLens, the highlight groups and the LspAttach handler. Nothing else loads until a server attaches.

if vim.g.loaded_includelens or vim.fn.has('nvim-0.11') == 0 then
  return
end
vim.g.loaded_includelens = true

for group, link in pairs({
  IncludeLensFigure = 'LspCodeLens',
  IncludeLensStale = 'DiagnosticUnnecessary',
  IncludeLensTitle = 'Title',
  IncludeLensPath = 'Directory',
  IncludeLensAmount = 'Number',
  IncludeLensNote = 'Comment',
  IncludeLensWarning = 'DiagnosticWarn',
}) do
  vim.api.nvim_set_hl(0, group, { link = link, default = true })
end

vim.api.nvim_create_user_command('IncludeLens', function(call)
  require('includelens.command').run(call.fargs)
end, {
  nargs = '*',
  complete = function(lead, line, cursor)
    return require('includelens.command').complete(lead, line:sub(1, cursor))
  end,
  desc = 'Ask what includes pull in, why, and what they cost',
})

vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup('includelens', {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'includelens' then
      require('includelens.server').follow(client, event.buf)
      require('includelens.figures').attach(client, event.buf)
    end
  end,
})
