# SPL as Splunk's search reference and public dashboards write it. The answers are worked out from the fixtures, by those manuals.
@needs main

=== aggregates with no commas
index=t_events | stats count avg(bytes) AS b max(latency) min(status) as s BY service | search service=web
---
count | b | max(latency) | s | service
2 | 2048.0 | 30.0 | 200 | web

=== count of eval
source=t_events | stats count(eval(status>=500)) AS errors count AS total | eval pct=round(errors*100.0/total,2) | table pct
---
pct
25.0

=== eventstats and streamstats with no commas
source=t_events service=web | eventstats sum(id) as t count as n | sort id | streamstats window=2 count as c sum(id) as s | table t n c s
---
t | n | c | s
7 | 2 | 1 | 3
7 | 2 | 2 | 7

=== several sort keys
source=t_events service=* | sort 0 -status +id -bytes | head 4 | table id
@ordered
---
id
5
2
4
1

=== two descending keys are no subtraction
source=t_events status=200 | sort -status -id | table id
@ordered
---
id
7
3
1

=== sort with a limit
source=t_events | sort limit=2 -latency | table id
@ordered
---
id
5
2

=== null() and true()
source=t_events id<3 | eval a=if(status=200,null(),"x"), b=case(id=1,"one",true(),"other") | table a b
---
a | b
null | one
x | other

=== a dot joins text
source=t_events id=1 | eval a=service.":".host, b=service . host, c=upper(service)."!" | table a b c
---
a | b | c
api:a1 | apia1 | API!

=== rex reads _raw
source=t_events | rex field=_raw "/users/(?P<user_id>\d+)" | stats dc(user_id) as users
---
users
2

=== regex with no field
source=t_events | regex "failed: t" | table id
---
id
2

=== strftime of _time
source=t_events | eval day=strftime(_time,"%Y-%m-%d") | stats count by day
---
count | day
7 | 2026-01-05
1 | 2026-01-06

=== a duration in seconds
source=t_events service=web | stats min(_time) as first max(_time) as last range(_time) as r | eval d=last-first | table d r
---
d | r
3179.999 | 3179.999

=== relative_time
source=t_events | where _time > relative_time(now(), "-100y@d") AND _time < now() - 3600 | stats count
---
count
8

=== strptime
source=t_events | where _time >= strptime("01/06/2026 00:00", "%m/%d/%Y %H:%M") | table id
---
id
8

=== _time beside epoch seconds
source=t_events | where _time >= 1767656700 | table id
---
id
7
8

=== bucket
source=t_events | bucket _time span=1d | stats count by _time
---
count | _time
7 | 2026-01-05 00:00:00
1 | 2026-01-06 00:00:00

=== a timechart sorted by _time
source=t_events | timechart span=1d count | sort -_time | head 1 | table count
---
count
1

=== tail gives the last rows, last first
source=t_events | sort id | tail 2 | table id
@ordered
---
id
8
7

=== fillnull is 0 unless told
source=t_events id=4 | table id bytes | fillnull
---
id | bytes
4 | 0

=== fillnull of fields
source=t_events id=8 | fillnull value="none" service | fillnull latency | table service latency
---
service | latency
none | 0.0

=== a field in single quotes
source=t_people | where 'address.city'="Leeds" | table id
---
id
1
4

=== a field in single quotes in a call is a string, and warns
source=t_people id=1 | eval c=upper('address.city') | table c
@warning for the field, write address.city
---
c
ADDRESS.CITY

=== the in function
source=t_events | where in(host,"d1","w2") | table id
---
id
6
8

=== cidrmatch takes its block first
source=t_events | where cidrmatch("192.168.0.0/16", client) | table id
---
id
3
4

=== match with a regular expression warns
source=t_events | where match(host, "^a\d") | table id
@warning regexp_match
---
id

=== mvfilter
source=t_people id=3 | eval s=mvfilter(skills!="js") | table s
---
s
["css","sql"]

=== split and mvindex
source=t_events id=5 | eval p=mvindex(split(message," "),1), n=len(p), m=mvcount(split(p,"r")) | table p n m
---
p | n | m
/orders | 7 | 3

=== statistics by SPL's names
source=t_events service=web | stats mean(latency) as m range(latency) as r mode(host) as h exactperc99(id) as p latest(status) as l
---
m | r | h | p | l
17.125 | 25.75 | w1 | 4 | 404

=== rename to a phrase
source=t_events | stats count by service | rename count AS "Total Hits" | search "Total Hits">2
---
Total Hits | service
4 | api

=== dedup with sortby shows the rewrite
source=t_events | dedup host sortby -_time
@error sort first

=== transaction names the nearest thing
source=t_events | transaction host maxspan=5m
@error stats min

=== tstats names the nearest thing
| tstats count where index=t_events by host
@error stats count

=== printf and isnum
source=t_events id=1 | eval a=printf("%05d/%.1f",status,latency), b=isnum(host) | table a b
---
a | b
00200/12.5 | false

=== spath reads the message
source='${dir}/events.ndjson' id=4 | spath output=n path=order.n | table n
---
n
"12"

=== a hint after spath leads to the value
source='${dir}/events.ndjson' | spath | stats count by psp
@error write message\.psp
