# Functions on columns, nulls and awkward values. The catalogue's own examples cover the plain cases.

=== index fn_values
@fields {"id": "long", "s": "keyword", "x": "double", "n": "long", "f": "float", "addr": "keyword", "doc": "keyword"}
{"id": 1, "s": " Añb ", "x": 1.005, "n": 9007199254740993, "f": 2.675, "addr": "10.0.0.9", "doc": "{\"a\": [1, {\"b\": \"x\"}]}"}
{"id": 2, "s": "", "x": -0.4, "n": -15, "f": -1.5, "addr": "::1", "doc": "{broken"}
{"id": 3, "s": "50%_😀", "x": 0, "n": 0, "f": 0, "addr": "11.0.0.1", "doc": "[]"}
{"id": 4}

=== null, empty and blank
source=fn_values | eval a = isnull(s), b = isempty(s), c = isblank(s), d = nullif(s, ''), e = coalesce(absent, s, n, 'none') | fields id, a, b, c, d, e
---
id | a     | b     | c     | d       | e
1  | false | false | false | " Añb " | " Añb "
2  | false | true  | true  | null    | ""
3  | false | false | false | 50%_😀  | 50%_😀
4  | true  | true  | true  | null    | none

=== only coalesce forgives an unknown field
source=fn_values | eval a = coalesce(upper(absent), s)
@error absent

=== tests for null and prefixes reach the cluster
source=fn_values | where isnotnull(x) and starts_with(s, '50%_') | stats count() as c
@sends "exists"
@sends "size":0
---
c
1

=== a value outside a function's domain gives null
SELECT id, sqrt(x) AS a, ln(x) AS b, asin(x) IS NULL AS c, pow(x, -0.5) IS NULL AS d, mod(7, n) AS e FROM fn_values
---
id | a       | b        | c     | d     | e
1  | ~1.0025 | ~0.00499 | true  | false | 7
2  | null    | null     | false | true  | 7
3  | 0.0     | null     | false | true  | null
4  | null    | null     | true  | true  | null

=== the cotangent of zero is an error
source=fn_values | eval c = cot(x) | fields c
@error cot\(0\) is out of range

=== numbers round as they are written, and longs stay exact
SELECT id, round(x, 2) AS a, round(f, 2) AS b, round(n, -1) AS c, truncate(n, -1) AS d, concat(round(x)) AS e, ceil(x) AS g FROM fn_values
---
id | a    | b:float | c:long           | d                | e     | g:long
1  | 1.01 | 2.68    | 9007199254740990 | 9007199254740990 | "1.0" | 2
2  | -0.4 | -1.5    | -20              | -10              | "0.0" | 0
3  | 0.0  | 0.0     | 0                | 0                | "0.0" | 0
4  | null | null    | null             | null             | null  | null

=== rounding past the greatest long is an error
SELECT round(9223372036854775807, -1)
@error overflows

=== quoted numbers divide as doubles, and PPL spells a boolean in capitals
makeresults | eval a = "5" / 10, b = "many" == 1000, c = cast(true as string) | fields a, b, c
---
a   | b    | c
0.5 | null | "TRUE"

=== text beats numbers in max, and numbers beat text in min
source=fn_values | eval a = max(n, addr), b = min(id, addr, 3), c = max(id, x) | fields id, a, b, c
---
id | a        | b | c
1  | 10.0.0.9 | 1 | 1.005
2  | ::1      | 2 | 2.0
3  | 11.0.0.1 | 3 | 3.0
4  | null     | 3 | 4.0

=== positions count characters and length counts bytes
SELECT id, length(s) AS a, right(s, 1) AS b, locate('b', s, 2) AS c, left(s, -1) AS d, substring(s, 2, n % 5) AS e, concat(trim(s), '!') AS g FROM fn_values
---
id | a    | b    | c    | d    | e    | g
1  | 6    | " "  | 4    | ""   | Añb  | Añb!
2  | 0    | ""   | 0    | ""   | ""   | !
3  | 8    | 😀   | 0    | ""   | ""   | 50%_😀!
4  | null | null | null | null | null | null

=== text cannot be repeated without bound
SELECT repeat('x', 10000000000)
@error more than 1000000 times

=== cidrmatch reads addresses from text, and blocks from fields
source=fn_values | eval a = cidrmatch(addr, '10.0.0.0/8'), b = cidrmatch('11.0.0.1', addr) | fields id, a, b
---
id | a     | b
1  | true  | false
2  | false | false
3  | false | true
4  | null  | null

=== cidrmatch on an ip field reaches the cluster
source=t_events | where cidrmatch(client, '10.0.0.0/24') | stats count() as c
@sends "size":0
---
c
3

=== a bad block is refused
source=t_events | where cidrmatch(client, '10.0.0.0/33')
@error not a block of addresses

=== numbers to text and back
source=fn_values | eval a = tostring(n, 'commas'), b = tostring(n, 'hex'), c = tonumber(s), d = tostring(id * 90000, 'duration') | fields a, b, c, d
---
a                       | b                | c    | d
"9,007,199,254,740,993" | "20000000000001" | null | "25:00:00"
"-15"                   | -f               | null | "50:00:00"
"0"                     | "0"              | null | "75:00:00"
null                    | null             | null | "100:00:00"

=== JSON functions give null for text that is not JSON
source=fn_values | eval a = json_valid(doc), b = json_extract(doc, 'a{1}.b'), c = json_set(doc, 'n', n), d = json_delete(doc, 'a{}'), e = json_array(id, n) | fields a, b, c, d, e
---
a     | b    | c                                                  | d            | e
true  | x    | "{\"a\":[1,{\"b\":\"x\"}],\"n\":9007199254740993}" | "{\"a\":[]}" | "[1,9007199254740993]"
false | null | null                                               | null         | "[2,-15]"
true  | null | "[]"                                               | "[]"         | "[3,0]"
null  | null | null                                               | null         | "[4,null]"

=== a bad JSON path is refused
SELECT json_extract('{}', 'a{0')
@error not a JSON path

=== a field stands for the array of its values
source=t_people | eval a = array_length(skills), b = mvjoin(skills, name), c = mvindex(skills, -1), d = mvappend(skills, team) | where id in (1, 4, 6) | fields a, b, c, d
---
a    | b          | c    | d
2    | javaAdasql | sql  | ["java","sql","core"]
1    | js         | js   | ["js","web"]
null | null       | null | null

=== lambdas see the row's other fields, and nest
source=t_people | where id in (1, 3, 6)
  | eval a = filter(skills, s -> length(s) > id), b = mvmap(skills, upper(skills)), c = forall(skills, s -> exists(array('java', 'sql'), t -> t = s))
  | eval d = reduce(skills, 0, (sum, s) -> sum + length(s) / 2.0) | fields a, b, c, d
---
a              | b                  | c     | d
["java","sql"] | ["JAVA","SQL"]     | true  | 3.5
[]             | ["CSS","JS","SQL"] | false | 4.0
null           | null               | null  | null

=== a lambda is asked for by name
makeresults | eval a = filter(array(1), true)
@error argument 2 of filter must be a lambda

=== a wildcard over an empty array gives an empty one
SELECT json_extract('{"a": []}', 'a{}') AS a, json_extract('{"a": []}', 'b{}') AS b, json_extract('{"a": []}', 'a{0}', 'a{}.c') AS c
---
a    | b    | c
"[]" | null | "[null,[]]"

=== a fallback leaves a float as it is, unless it needs a double
makeresults | eval f = cast(0.1 as float), f = if(rand() < 2, f, null), a = coalesce(f, 0), b = greatest(f, -0.3), c = coalesce(f, 16777217) | fields a, b, c
---
a:float | b:float | c:double
0.1     | 0.1     | 0.1

=== the mean of large integers does not overflow
makeresults | eval v = avg(2147483647, 2147483645) | fields v
---
v
2147483646.0

=== substring_index takes its separator from a field
source=t_events | where id = 2 | eval s = substring(message, 5, 1), a = substring_index(message, s, 2), b = substring_index(message, s, -1),
  c = substring_index(host, s, -9223372036854775807), d = substring_index('aaaa', 'aa', -2) | fields a, b, c, d
---
a          | b                 | c  | d
GET /users | 2 failed: timeout | a2 | aa

=== joining nothing but nulls gives empty text
makeresults | eval v = mvjoin(array(null), ',') | fields v
---
v
""

=== a fraction is not cut off where a whole number is needed
makeresults | eval v = adddate(now(), 0.5)
@error days of adddate must be a whole number

=== a random argument is drawn once
makeresults count=200 | eval v = sqrt(rand() - 0.5), w = ln(rand() - 0.5) | stats max(v) < 1 and max(w) < 0 as sound
---
sound
true
