// SQL queries.
parser grammar Sql;

query : (WITH namedQuery (',' namedQuery)*)? intersection (unionOperator intersection)* orderBy? paging* ;

namedQuery    : identifier columnNames? AS ('(' | QUERY_OPEN) query ')' ;
unionOperator : (UNION | EXCEPT) (ALL | DISTINCT)? ;
intersection  : queryTerm (intersectOperator queryTerm)* ;
intersectOperator : INTERSECT (ALL | DISTINCT)? ;

queryTerm
    : select
    | VALUES expressionList (',' expressionList)*
    | ('(' | QUERY_OPEN) query ')'
    ;

paging
    : LIMIT (ALL | count (',' count)?)
    | OFFSET count (ROW | ROWS)?
    | FETCH (FIRST | NEXT) count? (ROW | ROWS) ONLY
    ;

select
    : SELECT (ALL | DISTINCT)? (TOP (count | '(' count ')'))? selectItem (',' selectItem)*
      (FROM joinedTables (',' joinedTables)*)?
      (WHERE where=expression)?
      grouping?
      (HAVING having=expression)?
      (WINDOW namedWindow (',' namedWindow)*)?
      (QUALIFY qualify=expression)?
    ;

grouping : GROUP BY groupItem (',' groupItem)* (WITH (ROLLUP | CUBE))? ;
groupItem
    : (ROLLUP | CUBE) expressionList
    | GROUPING SETS '(' groupItem (',' groupItem)* ')'
    | '(' ')'
    | expression
    ;

selectItem  : '*' | expression (AS? (identifier | STRING))? ;
namedWindow : identifier AS window ;

joinedTables : table joinedTable* ;
joinedTable  : NATURAL? joinKind? JOIN table (ON expression | USING columnNames)? ;

table
    : (source=(WORD | QUOTED_NAME | STRING | PARAMETER)
      | LATERAL? name call
      | QUERY_OPEN query ')'
      | '(' joinedTables ')')
      (AS? tableAlias=identifier columnNames?)?
    ;

columnNames : '(' identifier (',' identifier)* ')' ;
