package dev.cruller.frontend.parse;

import dev.cruller.frontend.ast.Modifier;
import dev.cruller.frontend.ast.Qualifier;
import dev.cruller.frontend.ast.TypeSpecifier;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.options.LanguageVersion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The grammar's token type for each keyword and punctuator, and the meaning of those that share a type. */
final class Keywords {
    private Keywords() {}

    static int typeOfWord(String word, Dialect dialect) {
        return switch (word) {
            case "void",
                    "bool",
                    "_Bool",
                    "char",
                    "short",
                    "int",
                    "long",
                    "half",
                    "__fp16",
                    "_Float16",
                    "float",
                    "double",
                    "signed",
                    "__signed",
                    "__signed__",
                    "unsigned" -> OpenClC.PRIMITIVE;
            case "true", "false" -> OpenClC.LITERAL;
            case "struct", "union" -> OpenClC.STRUCT;
            case "enum" -> OpenClC.ENUM;
            case "typeof", "__typeof", "__typeof__" -> OpenClC.TYPEOF;
            case "_Atomic" -> OpenClC.ATOMIC;
            case "__auto_type" -> OpenClC.AUTO_TYPE;
            case "__attribute__", "__attribute" -> OpenClC.ATTRIBUTE;
            case "_Alignas" -> OpenClC.ALIGNAS;
            case "_Static_assert" -> OpenClC.STATIC_ASSERT;
            case "sizeof", "_Alignof", "__alignof", "__alignof__", "vec_step" -> OpenClC.QUERY;
            case "_Generic" -> OpenClC.GENERIC;
            case "__builtin_offsetof" -> OpenClC.OFFSET_OF;
            case "__builtin_astype", "__builtin_convertvector" -> OpenClC.CONVERSION;
            case "__builtin_bit_cast" -> OpenClC.BIT_CAST;
            case "__builtin_types_compatible_p" -> OpenClC.TYPES_COMPATIBLE;
            case "if" -> OpenClC.IF;
            case "else" -> OpenClC.ELSE;
            case "while" -> OpenClC.WHILE;
            case "do" -> OpenClC.DO;
            case "for" -> OpenClC.FOR;
            case "switch" -> OpenClC.SWITCH;
            case "case" -> OpenClC.CASE;
            case "default" -> OpenClC.DEFAULT;
            case "goto" -> OpenClC.GOTO;
            case "break" -> OpenClC.BREAK;
            case "continue" -> OpenClC.CONTINUE;
            case "return" -> OpenClC.RETURN;
            case "__asm", "__asm__" -> OpenClC.ASM;
            case "__label__" -> OpenClC.LOCAL_LABEL;
            case "generic", "pipe" ->
                dialect.version().isAtLeast(LanguageVersion.CL_2_0) ? OpenClC.QUALIFIER : OpenClC.IDENTIFIER;
            default ->
                qualifier(word) != null
                        ? OpenClC.QUALIFIER
                        : modifier(word) != null ? OpenClC.MODIFIER : OpenClC.IDENTIFIER;
        };
    }

    /** Whether a keyword changes no result wherever it stands. */
    static boolean isIgnored(String word) {
        return switch (word) {
            case "__extension__", "_Nonnull", "_Nullable", "_Null_unspecified", "__cdecl" -> true;
            default -> false;
        };
    }

    /** Gives {@code INVALID_TYPE} for the preprocessor's own operators. */
    static int typeOfPunctuator(String punctuator) {
        return switch (punctuator) {
            case "(" -> OpenClC.LPAREN;
            case ")" -> OpenClC.RPAREN;
            case "[" -> OpenClC.LBRACKET;
            case "]" -> OpenClC.RBRACKET;
            case "{" -> OpenClC.LBRACE;
            case "}" -> OpenClC.RBRACE;
            case "," -> OpenClC.COMMA;
            case ";" -> OpenClC.SEMICOLON;
            case ":" -> OpenClC.COLON;
            case "?" -> OpenClC.QUESTION;
            case "." -> OpenClC.DOT;
            case "->" -> OpenClC.ARROW;
            case "..." -> OpenClC.ELLIPSIS;
            case "=" -> OpenClC.ASSIGN;
            case "*" -> OpenClC.STAR;
            case "^" -> OpenClC.CARET;
            case "++", "--" -> OpenClC.STEP;
            case "~", "!" -> OpenClC.PREFIX;
            case "+", "-", "&" -> OpenClC.PREFIX_OR_INFIX;
            case "#", "##" -> Lexeme.INVALID_TYPE;
            default -> OpenClC.INFIX;
        };
    }

    static @Nullable Qualifier qualifier(String word) {
        return switch (word) {
            case "const", "__const", "__const__" -> Qualifier.CONST;
            case "volatile", "__volatile", "__volatile__" -> Qualifier.VOLATILE;
            case "restrict", "__restrict", "__restrict__" -> Qualifier.RESTRICT;
            case "global", "__global" -> Qualifier.GLOBAL;
            case "local", "__local" -> Qualifier.LOCAL;
            case "constant", "__constant" -> Qualifier.CONSTANT;
            case "private", "__private" -> Qualifier.PRIVATE;
            case "generic", "__generic" -> Qualifier.GENERIC;
            case "read_only", "__read_only" -> Qualifier.READ_ONLY;
            case "write_only", "__write_only" -> Qualifier.WRITE_ONLY;
            case "read_write", "__read_write" -> Qualifier.READ_WRITE;
            case "pipe" -> Qualifier.PIPE;
            default -> null;
        };
    }

    static @Nullable Modifier modifier(String word) {
        return switch (word) {
            case "typedef" -> Modifier.TYPEDEF;
            case "extern" -> Modifier.EXTERN;
            case "static" -> Modifier.STATIC;
            case "auto" -> Modifier.AUTO;
            case "register" -> Modifier.REGISTER;
            case "inline", "__inline", "__inline__" -> Modifier.INLINE;
            case "kernel", "__kernel" -> Modifier.KERNEL;
            case "_Noreturn" -> Modifier.NORETURN;
            default -> null;
        };
    }

    /** The type that some keywords spell together, in any order; null if they spell none. */
    static TypeSpecifier.@Nullable Primitive primitive(List<String> words) {
        List<String> rest = new ArrayList<>(words);
        boolean unsigned = rest.remove("unsigned");
        boolean hasSign = unsigned || rest.remove("signed") || rest.remove("__signed") || rest.remove("__signed__");
        boolean hasInt = rest.remove("int");
        Collections.sort(rest);
        String size = String.join(" ", rest);
        TypeSpecifier.Primitive integer =
                switch (size) {
                    case "" -> unsigned ? TypeSpecifier.Primitive.UINT : TypeSpecifier.Primitive.INT;
                    case "char" ->
                        hasInt ? null : unsigned ? TypeSpecifier.Primitive.UCHAR : TypeSpecifier.Primitive.CHAR;
                    case "short" -> unsigned ? TypeSpecifier.Primitive.USHORT : TypeSpecifier.Primitive.SHORT;
                    case "long" -> unsigned ? TypeSpecifier.Primitive.ULONG : TypeSpecifier.Primitive.LONG;
                    case "long long" ->
                        unsigned ? TypeSpecifier.Primitive.ULONG_LONG : TypeSpecifier.Primitive.LONG_LONG;
                    default -> null;
                };
        if (integer != null || hasSign || hasInt) {
            return integer;
        }
        return switch (size) {
            case "void" -> TypeSpecifier.Primitive.VOID;
            case "bool", "_Bool" -> TypeSpecifier.Primitive.BOOL;
            case "half", "__fp16", "_Float16" -> TypeSpecifier.Primitive.HALF;
            case "float" -> TypeSpecifier.Primitive.FLOAT;
            case "double" -> TypeSpecifier.Primitive.DOUBLE;
            case "double long" -> TypeSpecifier.Primitive.LONG_DOUBLE;
            default -> null;
        };
    }
}
