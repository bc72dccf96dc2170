-- Decides which project, and so which server, a file belongs to.

local paths = require('includelens.paths')
local server = require('includelens.server')

local M = {}

---@param folder string
---@param name string
---@return boolean
local function holds(folder, name)
  return vim.uv.fs_stat(folder .. '/' .. name) ~= nil
end

---@param name string
---@return boolean
local function is_build_name(name)
  return name == 'out' or vim.startswith(name, 'build') or vim.startswith(name, 'cmake-build-')
end

--- Whether `folder` has a compile database, directly or up to `levels` folders down, such as in out/build/debug.
---@param folder string
---@param levels integer
---@return boolean
local function leads_to_database(folder, levels)
  if holds(folder, 'compile_commands.json') then
    return true
  end
  return levels > 0
    and vim.iter(vim.fs.dir(folder)):any(function(name, kind)
      return kind ~= 'file' and leads_to_database(folder .. '/' .. name, levels - 1)
    end)
end

--- A build folder has a database too, but the project is the folder of the sources.
---@param folder string
---@return boolean
local function is_configured_project(folder)
  if holds(folder, 'meson-info') or holds(folder, 'CMakeCache.txt') and not holds(folder, 'CMakeLists.txt') then
    return false
  end
  if holds(folder, 'compile_commands.json') or holds(folder, 'compile_flags.txt') then
    return holds(folder, '.git') or not is_build_name(vim.fs.basename(folder))
  end
  return vim.iter(vim.fs.dir(folder)):any(function(name)
    return is_build_name(name) and leads_to_database(folder .. '/' .. name, name == 'out' and 2 or 1)
  end)
end

--- Returns the root indicated by marker files in the folders above `file`, if there are any.
---@param file string
---@return string?
local function marked_root(file)
  local repository = vim.fs.root(file, '.git')
  for folder in vim.fs.parents(file) do
    -- The search leaves a repository only for one that contains it, as with a submodule.
    if repository and not vim.fs.root(folder, '.git') then
      break
    end
    if holds(folder, '.includelens.toml') or is_configured_project(folder) then
      return folder
    end
  end
  return repository or vim.fs.root(file, 'Doxyfile')
end

--- The home folder is never a root: it may be a dotfiles repository, but nobody wants all of it indexed.
---@param file string
---@return string?
local function own_root(file)
  return vim.iter({ marked_root(file) or false, paths.with_slashes(vim.fn.getcwd()) }):find(function(folder)
    return folder and paths.contains(folder, file) and paths.key(folder) ~= paths.key(vim.uv.os_homedir() or '')
  end)
end

---@return string?
function M.of_current_folder()
  return own_root(vim.fs.joinpath(vim.fn.getcwd(), 'any'))
end

--- A header outside the current project uses that project's server if the project's build reads it, even when the
--- header is in another repository. A file that belongs to no project starts no server.
---@param bufnr integer
---@param on_root fun(root: string)
function M.choose(bufnr, on_root)
  local file = paths.with_slashes(vim.api.nvim_buf_get_name(bufnr))
  if not paths.is_absolute(file) then
    return -- The buffer has no name, or has a URI such as fugitive://.
  end
  local attached = vim.lsp.get_clients({ name = 'includelens', bufnr = bufnr })[1]
  if attached then
    return on_root(attached.root_dir)
  end
  local client = server.current()
  local in_use = client and client.root_dir

  ---@param is_read boolean
  local function decide(is_read)
    local root = is_read and in_use or own_root(file) or in_use
    if root and vim.api.nvim_buf_is_valid(bufnr) then
      on_root(root)
    end
  end
  if not client or paths.contains(in_use, file) then
    return decide(false)
  end
  server.request(client, 'units', { file = file, limit = 1, wait = false }, function(err, result)
    decide(not err and result.total > 0)
  end)
end

return M
