# regex, rex, parse, grok and the functions that take a regular expression.

=== regex keeps the rows in which the pattern is found
source=t_events | regex message="(?i)FAILED: t" | fields id
---
id
2

=== regex with != drops nulls too
source=t_events | regex service!="^(api|web)$" | fields id
---
id
6

=== regex matches any element of an array
source=t_people | regex skills="^s" | fields id
---
id
1
3

=== regex with != keeps arrays in which no element matches, also when Java runs the pattern
source=t_people | regex skills!="^(?=s)" | fields id
---
id
2
4

=== regex refuses a number
source=t_events | regex status="5.."
@error expected a string field.*status

=== a bad pattern is explained
source=t_events | regex message="(a"
@error bad regular expression: unclosed group

=== endless backtracking is an error
makeresults | eval a = 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa' | regex a="(.*a){20}(?=b)"
@error backtracks too much

=== rex gives null for a group that did not match, and empty text for one that matched nothing
source=t_events | where id in (1, 3, 6) | rex field=message "^(?<verb>[A-Z]+) /[a-z]+(?<slash>/?)(?<key>\d+)?"
  | fields id, verb, slash, key
---
id | verb | slash | key
1  | GET  | /     | "1"
3  | GET  | ""    | null
6  | null | null  | null

=== rex looks around
source=t_events | rex field=message "(?<=failed: )(?<cause>\w+)" | where isnotnull(cause) | fields cause
---
cause
timeout
overloaded

=== rex with max_match gives arrays, and 0 has no cap
makeresults | eval t = 'a b c d e f g h i j k l' | rex field=t "(?<two>\w)" max_match=2
  | rex field=t "(?<every>\w)" max_match=0 | rex field=t "(?<none>\d)" max_match=0 | rex field=t "(?<ahead>\w)(?= [bd])" max_match=5
  | eval every = array_length(every) | fields two, every, none, ahead
---
two       | every | none | ahead
["a","b"] | 12    | null | ["a","c"]

=== rex gives the offsets of named groups
source=t_events | where id in (1, 6) | rex field=message "(GET|POST) /(?<path>\w+)/(?<key>\d)" offset_field=at | fields id, at
---
id | at
1  | key=11-11&path=5-9
6  | null

=== rex needs a named group
source=t_events | rex field=message "(\d+)"
@error at least one named capture group

=== a group's name has no dash
source=t_events | rex field=message "(?<a-b>\d+)"
@error digits and dots

=== rex with mode=sed substitutes and transliterates
makeresults | eval t = 'a/1 A/2 a/3', plain = t, second = t, anycase = t, swapped = t, letters = t
  | rex field=plain mode=sed "s/a/x/" | rex field=second mode=sed "s/\d/#/2" | rex field=anycase mode=sed "s/a/x/gi"
  | rex field=swapped mode=sed "s/(\w)\/(\d)/\2\1/g" | rex field=letters mode=sed "y/a1/b9/"
  | fields plain, second, anycase, swapped, letters
---
plain       | second      | anycase     | swapped  | letters
x/1 A/2 x/3 | a/1 A/# a/3 | x/1 x/2 x/3 | 1a 2A 3a | b/9 A/2 b/3

=== sed needs its closing slash
source=t_events | rex field=message mode=sed "s/a/b"
@error not a sed expression

=== parse matches the whole text, and gives empty text otherwise
source=t_people | where id in (1, 4, 6) | parse bio '(?<verb>\w+) the (?<what>.+)' | parse what '(?<noun>\w+)' | fields id, verb, what, noun
---
id | verb   | what          | noun
1  | Writes | query planner | ""
4  | ""     | ""            | ""
6  | ""     | ""            | ""

=== grok names and types its fields
source=t_events | where id in (2, 6) | grok message '%{WORD:verb} /users/%{INT:user:long} (?<rest>.*)' | fields id, verb, user, rest
---
id | verb | user:long | rest
2  | GET  | 2         | failed: timeout
6  | ""   | null      | ""

=== grok takes the quotes off a value
makeresults | eval t = 'said "hello there" twice' | grok t '%{QS:quote}' | fields quote
---
quote
hello there

=== grok suggests a pattern
source=t_events | grok message '%{NUMBR:n}'
@error NUMBR.*NUMBER

=== the functions find and replace
makeresults | eval found = regexp_match('a1', '\d'), op = 'a1' regexp '\d', swapped = regexp_replace('ab', '(a)(b)', '\2$1'),
  gaps = replace('ab', 'x*', '-'), at = mvfind(array('a', 'b1'), '\d') | fields found, op, swapped, gaps, at
---
found | op   | swapped | gaps  | at
true  | true | ba      | -a-b- | 1

=== a pattern may come from a field
source=t_events | where regexp_match(host, substring(service, 1, 1) + '1') | fields id
---
id
1
3
4
5
6

=== a replacement cannot name a missing group
source=t_events | eval m = regexp_replace(message, 'GET', '$1') | fields m
@error bad replacement

=== in SQL, REGEXP matches the whole text and gives 1 or 0
SELECT id, message REGEXP 'GET' AS part, message REGEXP 'GET.*' AS whole FROM t_events WHERE host REGEXP 'w\d' AND id < 4
@language sql
---
id | part | whole
3  | 0    | 1

=== grok keeps control characters
makeresults | eval t = concat(chr(1), chr(2), 'a ', chr(2), 'b') | grok t '%{NOTSPACE:x} %{NOTSPACE:y}'
  | eval same = concat(x, ' ', y) = t, n = length(x) | fields same, n
---
same | n
true | 3

=== grok suggests a pattern beside an equals sign
source=t_events | grok message 'id=%{NUMBR:n}'
@error unknown grok pattern.*NUMBER

=== a grok pattern may define its own parts
source=t_events | where id = 1 | grok message '%{CAPS:verb=[A-Z]+} /' | fields verb
---
verb
GET

=== parse and grok read a call as they do a field
source=t_people | head 1 | parse upper(name) '(?<initial>.).*' | grok concat(team, '!') '%{WORD:word}' | fields initial, word
---
initial | word
A       | core

=== a call that gives no text cannot be parsed
source=t_people | parse abs(age) '(?<digit>.).*'
@error expected a string.*tostring
