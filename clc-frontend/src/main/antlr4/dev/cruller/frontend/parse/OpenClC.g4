// OpenCL C, with what real kernels borrow from Clang. Keep every decision but the dangling else LL(1).
// No parse tree is built: the tree builders read the labels, and refuse the few forms that these rules let through.
parser grammar OpenClC;

tokens {
    IDENTIFIER, LITERAL, STRING,
    // Told apart by the token stream: a typedef name, a parenthesis before a type, the attribute of a statement, and
    // the colon before an enum's type.
    TYPE_NAME, TYPE_PAREN, STATEMENT_ATTRIBUTE, ENUM_COLON,
    // Keywords.java lists the spellings of each of the rest.
    PRIMITIVE, QUALIFIER, MODIFIER, STRUCT, ENUM, TYPEOF, ATOMIC, AUTO_TYPE, ATTRIBUTE, ALIGNAS, STATIC_ASSERT,
    QUERY, GENERIC, OFFSET_OF, CONVERSION, BIT_CAST, TYPES_COMPATIBLE, ASM, LOCAL_LABEL,
    IF, ELSE, WHILE, DO, FOR, SWITCH, CASE, DEFAULT, GOTO, BREAK, CONTINUE, RETURN,
    LPAREN, RPAREN, LBRACKET, RBRACKET, LBRACE, RBRACE, COMMA, SEMICOLON, COLON, QUESTION, DOT, ARROW, ELLIPSIS,
    ASSIGN, STAR, CARET, STEP, PREFIX, PREFIX_OR_INFIX, INFIX
}

// Declarations

external : declared=declaration | SEMICOLON ;

declaration
    : base=specifiers (first=declarator (body=block | firstTail=tail (COMMA others+=item)* SEMICOLON) | SEMICOLON)
    | STATIC_ASSERT open condition=assignment (COMMA message+=STRING+)? RPAREN SEMICOLON
    ;

item : attributes+=attribute* rest=declarator end=tail ;

tail : (ASSIGN value=initializer | COLON width=assignment)? ;

initializer : value=assignment | list=braced ;

braced : LBRACE (entries+=entry (COMMA entries+=entry)*)? RBRACE ;

entry : (designators+=designator+ ASSIGN)? value=initializer ;

designator : DOT member=name | LBRACKET first=assignment (ELLIPSIS last=assignment)? RBRACKET ;

// Types. Once a type is given, a typedef name is the name being declared.

specifiers
    : decorations+=decoration*
      (core=typeCore decorations+=decoration* | words+=PRIMITIVE (words+=PRIMITIVE | decorations+=decoration)*)
    ;

decoration : QUALIFIER | MODIFIER | list=attribute | ALIGNAS open alignment=typeOrExpression RPAREN ;

typeCore
    : TYPE_NAME
    | aggregate=struct
    | constants=enumeration
    | TYPEOF open subject=typeOrExpression RPAREN
    | ATOMIC open type=typeName RPAREN
    | AUTO_TYPE
    ;

struct : STRUCT attributes+=attribute* (tag=name body=members? | body=members) ;

members : LBRACE (list+=declaration | SEMICOLON)* RBRACE ;

enumeration
    : ENUM attributes+=attribute* (tag=name base=enumBase? body=enumerators? | base=enumBase? body=enumerators)
    ;

enumBase : ENUM_COLON QUALIFIER* (named=TYPE_NAME | words+=PRIMITIVE+) ;

enumerators : LBRACE list+=enumerator (COMMA list+=enumerator)* RBRACE ;

enumerator : id=name attribute* (ASSIGN value=assignment)? ;

// With or without a name.
declarator
    : (STAR | CARET) decorations+=decoration* inner=declarator?
    | (id=name | LPAREN inner=declarator RPAREN | bounds=array | TYPE_PAREN function=parameters RPAREN)
      suffixes+=suffix*
    ;

suffix : bounds=array | open function=parameters RPAREN | list=attribute ;

array : LBRACKET (words+=QUALIFIER | words+=MODIFIER)* length=assignment? RBRACKET ;

parameters : (list+=parameter (COMMA (list+=parameter | ellipses+=ELLIPSIS))*)? ;

parameter : base=specifiers rest=declarator? ;

typeName : base=specifiers rest=declarator? ;

typeOrExpression : type=typeName | value=assignment ;

attribute : ATTRIBUTE list=attributeList ;

attributeList : open open entries+=attributeEntry? (COMMA entries+=attributeEntry?)* RPAREN RPAREN ;

attributeEntry
    : (IDENTIFIER | TYPE_NAME | QUALIFIER | MODIFIER)
      (open (arguments+=typeOrExpression (COMMA arguments+=typeOrExpression)*)? RPAREN)?
    ;

name : IDENTIFIER | TYPE_NAME ;

open : LPAREN | TYPE_PAREN ;

// Statements

block : LBRACE (LOCAL_LABEL labels+=name (COMMA labels+=name)* SEMICOLON)* list+=statement* RBRACE ;

statement
    : simple=simpleStatement
    | compound=block
    | IF open value=expression RPAREN body=statement (ELSE otherwise=statement)?
    | (WHILE | SWITCH) open value=expression RPAREN body=statement
    | DO body=statement WHILE open value=expression RPAREN SEMICOLON
    | loop=forStatement
    | CASE first=assignment (ELLIPSIS last=assignment)? COLON body=statement
    | DEFAULT COLON body=statement
    | (GOTO label=name | BREAK | CONTINUE | RETURN value=expression?) SEMICOLON
    | STATEMENT_ATTRIBUTE attributeList body=statement
    | ASM (QUALIFIER | MODIFIER)* open code+=STRING+ (COLON sections+=assemblyOperands)* RPAREN SEMICOLON
    ;

// The outputs, the inputs or the clobbers, which have no value.
assemblyOperands : (list+=assemblyOperand (COMMA list+=assemblyOperand)*)? ;

assemblyOperand : (LBRACKET name RBRACKET)? constraint=STRING (LPAREN value=expression RPAREN)? ;

// A label is an expression that turns out to be followed by a colon.
simpleStatement : declared=declaration | value=expression (SEMICOLON | colon=COLON labeled=statement) | SEMICOLON ;

forStatement : FOR open first=simpleStatement condition=expression? SEMICOLON step=expression? RPAREN body=statement ;

// Expressions

expression : operands+=assignment (COMMA operands+=assignment)* ;

// Binary, conditional and assignment operators alike.
assignment : first=operand rest+=infix* ;

infix : (INFIX | PREFIX_OR_INFIX | STAR | CARET | ASSIGN | QUESTION middle=expression? COLON) right=operand ;

operand : plain=unary | TYPE_PAREN type=typeName RPAREN (inner=operand | literal=compoundLiteral) ;

compoundLiteral : list=braced suffixes+=postfix* ;

unary
    : (IDENTIFIER | LITERAL | complex=primary) suffixes+=postfix*
    | (PREFIX | PREFIX_OR_INFIX | STAR | STEP) inner=operand
    | QUERY (subject=unary | TYPE_PAREN type=typeName RPAREN literal=compoundLiteral?)
    ;

postfix
    : LBRACKET index=expression RBRACKET
    | (LPAREN | TYPE_PAREN) (arguments+=assignment (COMMA arguments+=assignment)*)? RPAREN
    | (DOT | ARROW) name
    | STEP
    ;

primary
    : LPAREN (inner=expression | body=block) RPAREN
    | strings+=STRING+
    | OFFSET_OF open type=typeName COMMA member=name path+=designator* RPAREN
    | CONVERSION open value=assignment COMMA type=typeName RPAREN
    | BIT_CAST open type=typeName COMMA value=assignment RPAREN
    | TYPES_COMPATIBLE open type=typeName COMMA other=typeName RPAREN
    | GENERIC open value=assignment (COMMA choices+=association)+ RPAREN
    | CARET (result=specifiers signature=declarator | open function=parameters RPAREN) body=block
    ;

association : (type=typeName | DEFAULT) COLON value=assignment ;
