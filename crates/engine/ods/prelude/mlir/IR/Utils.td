// Dag operators and string helpers.

#ifndef UTILS_TD
#define UTILS_TD

def ins;
def outs;

// A C++ argument of a builder or method, perhaps with a default.
class CArg<string ty, string value = ""> {
  string type = ty;
  string defaultValue = value;
}

// A function on strings: write `F<"x">.result`.
class StrFunc<string r> { string result = r; }

class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}

// "lower_bound" gives "LowerBound".
class snakeCaseToCamelCase<string str> {
  string ret = !foldl("", !range(!size(str)), done, at,
      done # !cond(!eq(!substr(str, at, 1), "_") : "",
                   !eq(!substr("_" # str, at, 1), "_") : !toupper(!substr(str, at, 1)),
                   true : !substr(str, at, 1)));
}

// Mix-ins that discourage a record, in ODS or in generated code.
class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }

#endif // UTILS_TD
