// The characters of both languages. Every word leaves here as a NAME: whether it is a keyword, or part of an unquoted
// pattern such as eu:logs-*, depends on where it stands, and the classifiers in dev.crossq.grammar.token decide that.
lexer grammar QueryLexer;

tokens {
    // Adjacent tokens that are read as one: an index pattern, a field wildcard, a search term or an option's value.
    WORD,
    // The name before '=' of a command's option, and of a column in STATS n = COUNT(*).
    OPTION, LABEL,
    // A search term in Lucene's or KQL's syntax, such as status:[500 TO 599].
    TERM,
    // The '(' of a SQL subquery, the '[' of a PPL subsearch, and the '+' or '-' of a PPL sort key.
    QUERY_OPEN, SUBSEARCH_OPEN, SIGN,
    // Postgres's ~, ~*, !~ and !~*.
    TILDE,

    // From here on, each token is the keyword of its name.
    AND, AS, ASC, BETWEEN, BY, CASE, CAST, CONTAINS, DESC, DISTINCT, ELSE, END, ESCAPE, EXISTS, FALSE, FILTER, FIRST,
    FOR, FROM, ILIKE, IN, INTERVAL, IS, LAST, LIKE, NOT, NULL, NULLS, OR, POSITION, REGEXP, THEN, TRIM, TRUE, WHEN,
    WHERE, XOR,
    ANY,       // also SOME and ALL, before a subquery
    TIMESTAMP, // also DATE and TIME before a string, and the INTERVAL of INTERVAL '1 day'

    CURRENT, FOLLOWING, GROUPS, IGNORE, OVER, PARTITION, PRECEDING, RANGE, ROW, ROWS, SEPARATOR, UNBOUNDED, WITHIN,

    ANTI, CROSS, FULL, INNER, JOIN, LATERAL, LEFT, NATURAL, ON, OUTER, RIGHT, SEMI, USING,

    // In the order of a query's clauses, since errors list them so.
    WITH, SELECT, VALUES, ALL, GROUP, HAVING, WINDOW, QUALIFY, ORDER, LIMIT, OFFSET, FETCH, NEXT, ONLY, UNION, EXCEPT,
    INTERSECT,

    CUBE, DIV, GROUPING, MOD, ROLLUP, SETS,
    COLUMNS, DESCRIBE, EXPLAIN, SAMPLE, SHOW, TABLES,

    ADDCOLTOTALS, ADDTOTALS, APPEND, APPENDCOL, APPENDPIPE, BIN, CHART, CONVERT, DEDUP, DISSECT, DROP, EVAL, EVENTSTATS, EXPAND,
    FIELDFORMAT, FIELDS, FILLNULL, FLATTEN, FOREACH, GRAPHLOOKUP, GROK, HEAD, INSIST, KEEP, LOOKUP, MAKERESULTS,
    METADATA, MULTISEARCH, MVCOMBINE, MVEXPAND, NOMV, OUTPUT, PARSE, PATTERNS, RARE, REGEX, RENAME, REPLACE, REVERSE, REX, SEARCH,
    SORT, SOURCE, SPATH, STATS, STREAMSTATS, TABLE, TAIL, TIMECHART, TIMEWRAP, TOP, TRANSPOSE, TRENDLINE, XYSERIES,
    CONTRAST, EXTRACT, FIELDSUMMARY,
    CHART_OVER // the OVER of chart, which opens no window
}

@members {
public boolean pplComments = true;
public boolean sqlComments = true;
public boolean inPath;
}

NAME        : (LETTER | PLACEHOLDER) NAME_PART* ('.' NAME_PART+)* ;
QUOTED_NAME : '`' IN_BACKTICKS* '`' ;
STRING      : '\'' IN_SINGLE_QUOTES* '\'' | '"' IN_DOUBLE_QUOTES* '"' ;
NUMBER      : (DIGIT+ ('.' DIGIT*)? | '.' DIGIT+) ([eE] [+-]? DIGIT+)? ;
DURATION    : DIGIT+ ('.' DIGIT+)? LETTER NAME_PART* ;
PARAMETER   : '$' [a-zA-Z_] [a-zA-Z_0-9]* ;

PIPE        : '|' ;
COMMA       : ',' ;
SEMICOLON   : ';' ;
OPEN        : '(' ;
CLOSE       : ')' ;
OPEN_SQUARE : '[' ;
CLOSE_SQUARE: ']' ;
OPEN_CURLY  : '{' ;
CLOSE_CURLY : '}' ;

EQUAL           : '=' ;
DOUBLE_EQUAL    : '==' ;
NOT_EQUAL       : '!=' | '<>' ;
LESS            : '<' ;
LESS_OR_EQUAL   : '<=' ;
GREATER         : '>' ;
GREATER_OR_EQUAL: '>=' ;
SAME            : '<=>' ;

PLUS        : '+' ;
MINUS       : '-' ;
STAR        : '*' ;
SLASH       : '/' ;
PERCENT     : '%' ;
CONCAT      : '||' ;
CARET       : '^' ;
DOT         : '.' ;
COLON       : ':' ;
DOUBLE_COLON: '::' ;
ARROW       : '->' ;
MEMBER      : '->>' | '#>' | '#>>' ; // also a '->' that begins no lambda
ONE_WAY     : '-->' ;
BOTH_WAYS   : '<->' ;

COMMENT
    : '/*' {!inPath}? IN_COMMENT* '*'+ '/'
    | '//' {pplComments && !inPath}? ~[\r\n]*
    | '#' {sqlComments && _input.LA(1) != '>'}? ~[\r\n]*
    | '--' {sqlComments && dev.crossq.grammar.token.CommentStyles.dashesComment(_input.LA(-3), _input.LA(1))}? ~[\r\n]*
    ;

SPACE : [ \t\r\n\f\u00A0\u2000-\u200B\u2028\u2029\u202F\u3000\uFEFF]+ -> skip ;

// Each is shorter than its closed form, so it only matches when the text ends first.
UNCLOSED
    : '\'' IN_SINGLE_QUOTES* '\\'?
    | '"' IN_DOUBLE_QUOTES* '\\'?
    | '`' IN_BACKTICKS*
    | '/*' {!inPath}? IN_COMMENT* '*'*
    ;

OTHER : . ;

fragment DIGIT            : [0-9] ;
fragment LETTER           : [a-zA-Z_@\u00AA\u00B5\u00BA\u00C0-\u1FFF\u2E80-\u2FFF\u3001-\uFEFE\uFF00-\uFFFF] ;
fragment PLACEHOLDER      : '<<' [a-zA-Z_0-9]+ '>>' ; // of foreach
fragment NAME_PART        : LETTER | DIGIT | PLACEHOLDER ;
fragment IN_BACKTICKS     : ~'`' | '``' ;
fragment IN_SINGLE_QUOTES : ~['\\] | '\\' . | '\'\'' ;
fragment IN_DOUBLE_QUOTES : ~["\\] | '\\' . | '""' ;
fragment IN_COMMENT       : ~'*' | '*'+ ~[*/] ;
