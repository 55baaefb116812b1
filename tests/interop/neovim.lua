-- Run inside Neovim, in a working copy of the demo. Prints what the editor got from `vsp lsp`, as JSON.

local PATIENCE_MS = 60000
local seen = {}

local function wait_until(what, holds)
  assert(vim.wait(PATIENCE_MS, holds, 10), "gave up waiting until " .. what)
end

local function file_name(buffer)
  return vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ":t")
end

local function run()
  local client = vim.lsp.start_client({
    name = "vsp",
    cmd = { vim.env.VSP_BIN, "--sandbox", "lsp", "--stdio" },
    root_dir = vim.fn.getcwd(),
  })
  vim.cmd("edit core/zcl_demo_order.clas.abap")
  vim.lsp.buf_attach_client(0, client)
  wait_until("the server is ready", function()
    return vim.lsp.get_client_by_id(client) ~= nil and vim.lsp.get_client_by_id(client).initialized
  end)

  -- This is never saved, and moves every later line.
  vim.fn.append(vim.fn.search("METHOD total"), "    x = '😀ä'. SELEKT x.")
  wait_until("there is a diagnostic", function()
    return #vim.diagnostic.get(0) > 0
  end)
  local found = vim.diagnostic.get(0)[1]
  seen.diagnostic = {
    severity = vim.diagnostic.severity[found.severity],
    text = vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col),
  }

  local first_buffer = vim.api.nvim_get_current_buf()
  vim.fn.search([[=>\zsvat]])
  vim.lsp.buf.definition()
  wait_until("the editor has jumped", function()
    return vim.api.nvim_get_current_buf() ~= first_buffer
  end)
  seen.definition = { file = file_name(0), line = vim.trim(vim.fn.getline(".")), word = vim.fn.expand("<cword>") }

  vim.lsp.buf_attach_client(0, client)
  vim.lsp.buf.references()
  wait_until("references are listed", function()
    return #vim.fn.getqflist() > 0
  end)
  seen.references = vim.tbl_map(function(item)
    return { file = file_name(item.bufnr), line = item.lnum, text = item.text:sub(item.col, item.col + 2) }
  end, vim.fn.getqflist())
end

local is_done, failure = pcall(run)
if is_done then
  io.stdout:write(vim.fn.json_encode(seen))
  vim.cmd("qall!")
else
  io.stderr:write(tostring(failure))
  vim.cmd("cquit")
end
