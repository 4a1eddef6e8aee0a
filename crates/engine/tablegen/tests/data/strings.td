// Strings, code, and pasting.

class Named;
def thing : Named;

def strings {
  string escapes = "tab\t" "quote\" " "\\";
  code block = [{ a "b" }];
  string stillCode = !strconcat("(", block, ")");
  string pasted = "a" # 1 # thing # unknown # 0b11;
  string replaced = !subst("aa", "b", "aaaaa");
  list<string> parts = [!substr("abcdef", 2), !substr("abcdef", 1, 2), !substr("abc", 3)];
  list<int> found = [!find("abcabc", "c"), !find("abcabc", "c", 3), !find("abc", "x"), !size("é"), !empty("")];
  list<string> cases = [!toupper("aé1"), !tolower("AB")];
  list<string> joined = [!interleave(["a", "b"], ", "), !interleave([1, 2], "+"), !interleave([]<int>, "+")];
  list<bit> matches = [!match("abc", "^a.c$"), !match("d", "\\d"), !match("x", "[[:digit:]]")];
  list<string> shown = [!repr([1, 2]), !repr(thing), !cast<string>(thing), !cast<string>(-3)];
}
