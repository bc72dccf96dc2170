-- Formats figures and names in the same way as the command line.

local M = {}

--- Escapes control characters, so that a file name is one line of plain text.
---@param text string
---@return string
function M.printable(text)
  return text:find('[^ -~]') and vim.fn.strtrans(text) or text
end

---@param bytes integer
---@return string
local function size(bytes)
  if math.abs(bytes) < 1000 then
    return bytes .. ' B'
  end
  local units, unit, scaled = { 'kB', 'MB', 'GB', 'TB' }, 1, bytes / 1000
  while math.abs(scaled) >= 999.95 and unit < #units do
    unit, scaled = unit + 1, scaled / 1000
  end
  return ('%.1f %s'):format(scaled, units[unit])
end

---@param seconds number
---@return string
local function duration(seconds)
  local minutes = math.floor(seconds / 60)
  if seconds < 0.9995 then
    return ('%.0f ms'):format(seconds * 1000)
  elseif minutes < 2 then
    return ('%.1f s'):format(seconds)
  elseif minutes < 120 then
    return ('%d min %d s'):format(minutes, math.floor(seconds % 60))
  end
  return ('%d h %d min'):format(math.floor(minutes / 60), minutes % 60)
end

--- Formats code bytes, with the estimated time if there is one, such as "1.2 MB (≈340 ms)".
---@param cost {codeBytes: integer, seconds: number?}
---@return string
function M.cost(cost)
  local time = (cost.seconds or 0) > 0 and (' (≈%s)'):format(duration(cost.seconds)) or ''
  return size(cost.codeBytes) .. time
end

--- Formats the estimated time, or else the code bytes.
---@param cost {codeBytes: integer, seconds: number?}
---@return string
function M.brief(cost)
  return (cost.seconds or 0) > 0 and '≈' .. duration(cost.seconds) or size(cost.codeBytes)
end

--- Formats a count with thousands separators, such as "1,234".
---@param count integer
---@return string
function M.grouped(count)
  return (tostring(count):reverse():gsub('(%d%d%d)', '%1,'):gsub(',$', '')):reverse()
end

--- Formats a count with its noun, such as "1,234 files".
---@param count integer
---@param noun string
---@return string
function M.counted(count, noun)
  return ('%s %s%s'):format(M.grouped(count), noun, count == 1 and '' or 's')
end

---@param path string
---@param line integer?
---@return string
function M.place(path, line)
  return line and path .. ':' .. line or path
end

---@param message string
---@param level integer? One of vim.log.levels; INFO by default.
function M.notify(message, level)
  local lines = vim.tbl_map(M.printable, vim.split(message, '\n'))
  vim.notify('includelens: ' .. table.concat(lines, '\n'), level or vim.log.levels.INFO)
end

return M
