# replace, spath and convert.

=== replace applies its pairs in turn, to each field
source=t_events | where id in (1, 8) | replace "a" with "b", "b1" with "x.y" in host, service | fields host, service
---
host | service
x.y  | bpi
w2   | null

=== replace with wildcards matches whole values and repeats what they stood for
source=t_events | where id in (1, 6) | replace "GET * ok" with "*1 ($)", "*point" with "never" in message | fields message
---
message
/users/11 ($)
checkpoint done

=== a backslash makes a star plain
makeresults | eval t = 'a*b.c' | replace 'a\**.c' with '\**' in t | fields t
---
t
*b

=== the wildcards of a replacement must be the pattern's
source=t_events | replace "*-*" with "*" in host
@error as many wildcards

=== spath follows a path
makeresults | eval j = '{"a": {"b": [4, 5]}, "n": 1}' | spath input=j output=second a.b{1} | spath input=j path=n | fields second, n
---
second | n
"5"    | "1"

=== spath with no path takes every value
makeresults | eval j = '{"a": {"b": 1.50}, "c": [{"d": 1}, {"d": null}], "broken' | spath input=j | fields j.a.b, j.`c{}.d`, j.x
---
j.a.b  | j.c{}.d     | j.x
"1.50" | "[1, null]" | null

=== index convert_texts
@fields {"t": "keyword"}
{"t": "1,234.5"}
{"t": "2m"}
{"t": "3.5 sec"}
{"t": "1+01:00:05"}
{"t": "02:03.25"}
{"t": "none"}
{}

=== convert reads numbers in many spellings
source=convert_texts
  | convert auto(t) as a, num(t) as n, memk(t) as k, rmcomma(t) as c, rmunit(t) as u, dur2sec(t) as d, mstime(t) as m
@ordered
---
t          | a      | n      | k      | c      | u   | d       | m
1,234.5    | 1234.5 | 1234.5 | null   | 1234.5 | 1.0 | null    | null
2m         | 2048.0 | 2.0    | 2048.0 | null   | 2.0 | null    | null
3.5 sec    | 3.5    | 3.5    | null   | null   | 3.5 | null    | null
1+01:00:05 | 1.0    | 1.0    | null   | null   | 1.0 | 90005.0 | null
02:03.25   | 2.0    | 2.0    | null   | null   | 2.0 | null    | 123.25
none       | null   | null   | null   | null   | null | null   | null
null       | null   | null   | null   | null   | null | null   | null

=== convert goes between times and epoch seconds in the statement's zone
makeresults | eval t = '1970-01-02 01:00:00', s = 60, bad = 'soon'
  | convert timeformat="%F %T" mktime(t), ctime(s), mktime(bad), none(s) as kept | fields t, s, bad, kept
@timezone +01:00
---
t       | s                   | bad  | kept
86400.0 | 1970-01-01 01:01:00 | null | 60

=== convert names its functions
source=t_events | convert number(host)
@error unknown conversion.*rmunit
