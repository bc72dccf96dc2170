-- Applies a step and saves nothing but that, and keeps what is needed to show and undo it.

local diff = require('includelens.diff')
local text = require('includelens.text')

local api = vim.api

local M = {}

---@class includelens.Applied
---@field name string
---@field notes string[]
---@field changes includelens.FileChange[]

--- The latest is last.
---@type includelens.Applied[]
M.applied = {}

--- Returns a file's buffer and lines as they are now, or nothing if there is no such file.
---@param path string
---@return integer?, string[]?
local function loaded(path)
  if not vim.uv.fs_stat(path) then
    return
  end
  local bufnr = vim.fn.bufadd(path)
  vim.fn.bufload(bufnr)
  vim.cmd('silent checktime ' .. bufnr)
  return bufnr, api.nvim_buf_get_lines(bufnr, 0, -1, false)
end

--- Runs `edit`, and saves each file that had no unsaved changes of the user's.
---@param paths string[]
---@param edit fun()
---@return string note It says how many files are left to save, or is empty.
local function edit_and_save(paths, edit)
  local was_modified, unsaved = {}, 0
  for _, path in ipairs(paths) do
    was_modified[path] = vim.bo[vim.fn.bufadd(path)].modified
  end
  edit()
  for _, path in ipairs(paths) do
    local bufnr = vim.fn.bufadd(path)
    if not was_modified[path] then
      -- An autocommand might format the whole file. A file that cannot be written counts as unsaved.
      api.nvim_buf_call(bufnr, function()
        pcall(api.nvim_command, 'silent noautocmd update')
      end)
    end
    unsaved = unsaved + (vim.bo[bufnr].modified and 1 or 0)
  end
  return unsaved > 0 and ('; %s left unsaved'):format(text.counted(unsaved, 'file')) or ''
end

---@param edit lsp.WorkspaceEdit
---@return string[]
local function paths_of(edit)
  local uris = vim.tbl_keys(edit.changes or {})
  for _, change in ipairs(edit.documentChanges or {}) do
    uris[#uris + 1] = vim.tbl_get(change, 'textDocument', 'uri')
  end
  return vim.tbl_map(vim.uri_to_fname, uris)
end

---@param applied includelens.Applied
function M.show(applied)
  diff.show(vim.list_extend({ 'Applied: ' .. applied.name }, applied.notes), applied.changes, {
    lhs = 'u',
    label = 'undo',
    run = function()
      M.undo(applied)
    end,
  })
end

---@param client vim.lsp.Client
---@param edit lsp.WorkspaceEdit
---@param name string
---@param notes string[]
function M.apply(client, edit, name, notes)
  local paths = paths_of(edit)
  local changes = vim.tbl_map(function(path)
    return { path = path, before = select(2, loaded(path)) }
  end, paths)
  local unsaved = edit_and_save(paths, function()
    vim.lsp.util.apply_workspace_edit(edit, client.offset_encoding)
  end)
  for _, change in ipairs(changes) do
    change.after = api.nvim_buf_get_lines(vim.fn.bufadd(change.path), 0, -1, false)
  end
  table.insert(M.applied, { name = name, notes = notes, changes = changes })
  M.show(M.applied[#M.applied])
  text.notify(('changed %s%s'):format(text.counted(#paths, 'file'), unsaved))
end

--- Replaces only the lines from the first that differs to the last, so that marks and folds elsewhere stay.
---@param change includelens.FileChange
local function revert(change)
  local wanted, present, first = assert(change.before), change.after, 1
  local last_wanted, last_present = #wanted, #present
  while first <= math.min(last_wanted, last_present) and wanted[first] == present[first] do
    first = first + 1
  end
  while first <= math.min(last_wanted, last_present) and wanted[last_wanted] == present[last_present] do
    last_wanted, last_present = last_wanted - 1, last_present - 1
  end
  local lines = vim.list_slice(wanted, first, last_wanted)
  api.nvim_buf_set_lines(vim.fn.bufadd(change.path), first - 1, last_present, false, lines)
end

--- Undoes a step, by default the latest. It changes nothing if that would lose any later work.
---@param applied includelens.Applied?
function M.undo(applied)
  applied = applied or M.applied[#M.applied]
  if not applied then
    return text.notify('there is no applied step to undo', vim.log.levels.WARN)
  end
  local edited, created = {}, {}
  for _, change in ipairs(applied.changes) do
    local _, lines = loaded(change.path)
    if vim.deep_equal(lines, change.after) then
      table.insert(change.before and edited or created, change)
    elseif not vim.deep_equal(lines, change.before) then
      local name = vim.fn.fnamemodify(change.path, ':.')
      return text.notify(('nothing was undone, as %s has changed since'):format(name), vim.log.levels.WARN)
    end
  end
  diff.close()
  local paths = vim.tbl_map(function(change)
    return change.path
  end, edited)
  local unsaved = edit_and_save(paths, function()
    vim.iter(edited):each(revert)
  end)
  for _, change in ipairs(created) do
    api.nvim_buf_delete(vim.fn.bufadd(change.path), { force = true })
    vim.fn.delete(change.path)
  end
  M.applied = vim.tbl_filter(function(other)
    return other ~= applied
  end, M.applied)
  text.notify(('restored %s%s'):format(text.counted(#edited + #created, 'file'), unsaved))
end

--- Handles workspace/applyEdit. An edit that is only applied leaves its new file empty on disk, so a split is saved.
---@type lsp.Handler
function M.on_apply_edit(err, params, context)
  local creates_file = vim.iter(params.edit.documentChanges or {}):any(function(change)
    return change.kind == 'create'
  end)
  if not creates_file then
    return vim.lsp.handlers['workspace/applyEdit'](err, params, context)
  end
  M.apply(assert(vim.lsp.get_client_by_id(context.client_id)), params.edit, params.label, {})
  return { applied = true }
end

return M
