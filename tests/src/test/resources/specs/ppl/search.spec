=== index search_marks
@fields {"id": "long", "mark": "keyword", "note": "text", "@timestamp": "date"}
{"id": 1, "mark": "a*", "note": "fish AND chips", "@timestamp": "2001-01-01T00:00:00Z"}
{"id": 2, "mark": "ab", "note": "fish", "@timestamp": "2200-01-01T00:00:00Z"}
{"id": 3, "mark": "a_%", "note": "path:/tmp"}
{"id": 4, "mark": "AB c"}

=== terms must all match, in any field
search source=t_events failed api | fields id
---
id
2
5

=== a phrase keeps its order
search "orders failed" OR "ok home" source=t_events | fields id
---
id
5

=== a term takes wildcards
source=t_events overl* | fields id
---
id
5

=== a text field is matched by its words
source=t_events message=TIMEOUT | fields id
---
id
2

=== a text field takes a list, and a range of words
source=t_events message IN (timeout, moved) message>=users | fields id
---
id
2

=== a keyword is matched whole, with its case
source=search_marks mark=a? | fields id
---
id
1
2

=== an escaped wildcard is plain
source=search_marks mark="a\\*" | fields id
---
id
1

=== LIKE's wildcards are plain
source=search_marks mark="*_%" OR mark="A* c" | fields id
---
id
3
4

=== the syntax of the cluster's query strings is plain
source=search_marks "AND" OR note="path:/tmp" | fields id
---
id
1
3

=== a parameter has no wildcards
source=search_marks mark=$MARK | fields id
@param MARK=a*
---
id
1

=== a star asks for any value
source=search_marks NOT note=* | fields id
---
id
4

=== OR binds tighter than AND
source=t_events service=api OR service=web AND status>=500 | fields id
---
id
2
5

=== != drops nulls
source=t_events service!=api | fields id
---
id
3
4
6

=== NOT keeps nulls
source=t_events NOT service=api | fields id
---
id
3
4
6
8

=== NOT keeps nulls through brackets
source=t_events NOT (service IN (api, web) OR status=301) | fields id
---
id
6

=== NOT of a term
source=t_events NOT get NOT post | fields id
---
id
6

=== != on text drops nulls
source=t_people bio!=query | fields id
---
id
2
5
6

=== any element of an array matches
source=t_people skills=sql active=true | fields id
---
id
1

=== an address is matched by its network
source=t_events client="192.168.0.0/16" OR client="10.0.0.2" | fields id
---
id
2
3
4

=== a date stands for the whole day
source=t_orders placed="2026-01-02" OR (placed>"2026-01-05" placed<="2026-01-31") | fields order_id
---
order_id
101
102
104

=== date math
source=search_marks @timestamp>"now-1d" | fields id
---
id
2

=== both time bounds are inclusive
source=t_events earliest='2026-01-05 10:07:00' latest='01/05/2026:11:00:00' | fields id
@sends "range"
---
id
3
4
5

=== time bounds are in the statement's zone
source=t_events earliest='2026-01-06 00:00:00' | fields id
@timezone Europe/Paris
---
id
7
8

=== a time bound in epoch seconds
source=t_events latest=1767607230.25 | fields id
---
id
1
2

=== relative time bounds
source=search_marks earliest=-100y@y latest=now | fields id
---
id
1

=== an unreadable time is refused
source=t_events earliest=yesterday
@error 'yesterday' is not a time

=== a subsearch in the filter
source=t_people id IN [source=t_orders | where item = 'cable' | fields person_id] | fields id
---
id
1
3

=== an unknown field is refused
source=t_events servce=api
@error did you mean 'service'

=== terms are searched on every cluster
source=t_events, eu:t_events failed | fields id
---
id
2
5
12
13

=== a subsearch as the source
source=[source=t_people | where age > 40] as p | fields p.name
---
name
Chloé
Fumi

=== an alias frees the index's name for the outer query
source=t_people | where exists [source=t_people as other | where other.manager = t_people.id] | fields id
---
id
1
3

=== a number may have a type's suffix
source=t_events latency=12.5d | fields id
---
id
1

=== a time with no fraction stands for the whole second
source=t_events @timestamp="2026-01-05T10:00:30Z" OR (@timestamp>"2026-01-05 10:07:00" latest='2026-01-05 10:59:59') | fields id
---
id
2
4

=== rows that no index holds are searched by field
source=[makeresults format=json data='[{"m": "disk full", "n": 1}, {"m": "ok", "n": 2}, {"n": 3}]'] NOT m=*full n>1 | fields n
---
n
2
3

=== a bare term in rows that no index holds is looked for in each field
source=[makeresults format=json data='[{"m": "Disk full", "n": 1}, {"m": "fully", "n": 2}, {"n": 3}]'] NOT full | fields n
---
n
2
3
