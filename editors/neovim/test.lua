-- Edits a workspace in Neovim, set up by mlirs.lua alone: nvim --clean --headless -l editors/neovim/test.lua

dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), "mlirs.lua"))
vim.o.swapfile = false
local root = vim.fn.tempname() .. " é"
vim.fn.mkdir(root, "p")

local function write(name, text)
  local file = assert(io.open(vim.fs.joinpath(root, name), "wb"))
  file:write(text)
  file:close()
end

local function edit(name)
  vim.cmd.edit(vim.fn.fnameescape(vim.fs.joinpath(root, name)))
  return vim.api.nvim_get_current_buf()
end

--- Waits until `get` gives `expected`.
local function expect(what, expected, get)
  local holds = vim.wait(30000, function()
    return vim.deep_equal(get(), expected)
  end, 20)
  assert(holds, ("%s: expected %s, got %s"):format(what, vim.inspect(expected), vim.inspect(get())))
  io.write("ok: ", what, "\n")
end

--- The text under each error of a buffer.
local function underlined(buffer)
  return function()
    return vim.tbl_map(function(error)
      return vim.api.nvim_buf_get_text(buffer, error.lnum, error.col, error.end_lnum, error.end_col, {})[1]
    end, vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR }))
  end
end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text) > 0, text)
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  return client:request_sync(method, vim.lsp.util.make_position_params(0, client.offset_encoding), 30000).result
end

write("mlirs.toml", 'dialects = ["Toy.td"]\n')
write("Toy.td", 'include "mlir/IR/OpBase.td"\ndef Toy : Dialect { let name = "toy"; }\ninclude "Ops.td"\n')
write("Ops.td", [[
def TwiceOp : Op<Toy, "twice"> {
  let summary = "Doubles a number";
  let arguments = (ins I32:$input);
  let results = (outs I32);
  let assemblyFormat = "$input attr-dict";
}
]])
-- With a byte-order mark and CRLF.
write("main.mlir", "\239\187\191" .. ([[
func.func @f(%x:i32,%c: i1)->i32{
cf.assert %c, "🦀🦀" %y = toy.twice %no
return %y : i32
}
]]):gsub("\n", "\r\n"))

local program = edit("main.mlir")
expect("an error after wide characters", { "%no" }, underlined(program))
vim.cmd("%s/%no/%x/")
expect("an edit mends it", {}, underlined(program))

go_to("toy.twice")
expect("hover on an op", true, function()
  return ask("textDocument/hover").contents.value:find("Doubles a number") ~= nil
end)
go_to("twice")
expect("completion", { "toy.twice" }, function()
  return vim.tbl_map(function(item)
    return item.label
  end, ask("textDocument/completion"))
end)
expect("highlighting", "keyword", function()
  return vim.tbl_get(vim.lsp.semantic_tokens.get_at_pos() or {}, 1, "type")
end)

go_to("%y")
vim.lsp.buf.rename("doubled")
expect("renaming", "return %doubled : i32", function()
  return vim.fn.getline(3)
end)
vim.lsp.buf.format({ timeout_ms = 30000 })
expect("formatting", {
  "func.func @f(%x: i32, %c: i1) -> i32 {",
  '  cf.assert %c, "🦀🦀" %doubled = toy.twice %x',
  "  return %doubled : i32",
  "}",
}, function()
  return vim.fn.getline(1, "$")
end)

go_to("toy.twice")
vim.lsp.buf.definition()
expect("an op's definition", { "Ops.td", "TwiceOp" }, function()
  return { vim.fn.expand("%:t"), vim.fn.expand("<cword>") }
end)
local ops = vim.api.nvim_get_current_buf()
vim.cmd('%s/"twice"/"double"/')
expect("an unsaved edit of an included .td", { "toy.twice" }, underlined(program))
vim.cmd("%s/ins I32/ins I3z/")
expect("an error in the .td", { "I3z" }, underlined(ops))
vim.cmd("bdelete!")
expect("closing the .td unsaved", {}, underlined(program))

write("Rules.pdll", "Pattern => replace op<toy.twice>(x: Value) with nothing;\n")
expect("an error in PDLL", { "nothing" }, underlined(edit("Rules.pdll")))
