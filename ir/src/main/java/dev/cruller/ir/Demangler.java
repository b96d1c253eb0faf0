package dev.cruller.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the names that C++ compilers give functions and kernels, by the Itanium ABI, and spells them as c++filt does. */
public final class Demangler {
    private static final int LONGEST = 4096;
    private static final int DEEPEST = 128;
    private static final String BUILT_IN_CODES = "vwbcahstijlmxynofdez";
    private static final List<String> BUILT_IN_TYPES =
            List.of(("void,wchar_t,bool,char,signed char,unsigned char,short,"
                            + "unsigned short,int,unsigned int,long,unsigned long,long long,unsigned long long,__int128,"
                            + "unsigned __int128,float,double,long double,...")
                    .split(",", -1));
    private static final List<String> OPERATORS =
            List.of(("cl() ix[] pl+ mi- ml* dv/ rm% an& or| eo^ aS= pL+= mI-= mL*= dV/= "
                            + "rM%= aN&= oR|= eO^= ls<< rs>> lS<<= rS>>= eq== ne!= lt< gt> le<= ge>= nt! aa&& oo|| pp++ mm-- pt-> "
                            + "de* ad& ng- ps+ co~")
                    .split(" ", -1));
    private static final Map<String, String> LITERAL_SUFFIXES = Map.of(
            "int",
            "",
            "unsigned int",
            "u",
            "long",
            "l",
            "unsigned long",
            "ul",
            "long long",
            "ll",
            "unsigned long long",
            "ull");

    private final String text;
    private final List<String> seen = new ArrayList<>();
    private List<String> templateArguments = List.of();
    private int at = "_Z".length();
    private int depth;
    private int typeDepth;
    private boolean isInLambdaSignature;

    /** A name, with what a function of that name has after its parameters, and whether its result is spelled out. */
    private record Named(String text, String qualifiers, boolean hasResultType) {}

    private static final class UnreadableName extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private Demangler(String text) {
        this.text = text;
    }

    /** Gives the name as it is if it is not mangled, or in a way that is not known here. */
    public static String demangle(String name) {
        if (!name.startsWith("_Z") || name.length() > LONGEST) {
            return name;
        }
        try {
            Demangler reader = new Demangler(name);
            // A SYCL kernel is named as the type information of its function object is.
            String plain = reader.take("TS") ? reader.type() : reader.encoding(true);
            return reader.at == name.length() ? plain.replace("sycl::_V1::", "sycl::") : name;
        } catch (UnreadableName e) {
            return name;
        }
    }

    private String encoding(boolean showsResult) {
        int outerDepth = typeDepth;
        typeDepth = 0;
        Named name = name();
        typeDepth = outerDepth;
        if (peek() == 0 || peek() == 'E') {
            return name.text();
        }
        String result = name.hasResultType() ? type() + " " : "";
        return (showsResult ? result : "") + name.text() + parameters() + name.qualifiers();
    }

    private String parameters() {
        List<String> types = new ArrayList<>();
        while (peek() != 0 && peek() != 'E') {
            types.add(type());
        }
        return "(" + (types.equals(List.of("void")) ? "" : join(types)) + ")";
    }

    private Named name() {
        require(++depth < DEEPEST);
        Named name = take("N") ? nested() : take("Z") ? local() : unscoped();
        depth--;
        return name;
    }

    private Named unscoped() {
        String name = (take("St") ? "std::" : "") + unqualified("");
        return peek() == 'I' ? new Named(instance(remember(name)), "", true) : new Named(name, "", false);
    }

    private Named local() {
        String function = encoding(false);
        require(take("E"));
        Named entity = name();
        if (peek() == '_' && at + 1 < text.length() && Character.isDigit(text.charAt(at + 1))) {
            at += 2;
        }
        return new Named(function + "::" + entity.text(), entity.qualifiers(), entity.hasResultType());
    }

    private Named nested() {
        String qualifiers = qualifiers() + (take("R") ? " &" : take("O") ? " &&" : "");
        String name = "";
        String last = "";
        boolean isInstance = false;
        boolean isStructor = false;
        while (!take("E")) {
            boolean isNew = peek() != 'S';
            isInstance = peek() == 'I';
            if (isInstance) {
                name = instance(name);
            } else if (peek() == 'S') {
                name = take("St") ? "std" : substitution();
                last = name.replaceFirst("<.*", "").replaceFirst(".*::", "");
            } else if (peek() == 'T') {
                name = templateParameter();
            } else {
                isStructor = peek() == 'C' || peek() == 'D';
                last = unqualified(last);
                name = name.isEmpty() ? last : name + "::" + last;
            }
            if (isNew && peek() != 'E') {
                remember(name);
            }
            take("M");
        }
        return new Named(name, qualifiers, isInstance && !isStructor);
    }

    private String unqualified(String owner) {
        take("L");
        String name;
        if (Character.isDigit(peek())) {
            name = identifier();
        } else if (take("Ul")) {
            boolean wasInSignature = isInLambdaSignature;
            isInLambdaSignature = true;
            String parameters = parameters();
            isInLambdaSignature = wasInSignature;
            require(take("E"));
            name = "{lambda" + parameters + "#" + (index(10) + 1) + "}";
        } else if (take("Ut")) {
            name = "{unnamed type#" + (index(10) + 1) + "}";
        } else if (take("C1") || take("C2")) {
            name = owner;
        } else if (take("D0") || take("D1") || take("D2")) {
            name = "~" + owner;
        } else {
            name = "operator" + (take("cv") ? " " + type() : operator());
        }
        while (take("B")) {
            name += "[abi:" + identifier() + "]";
        }
        return name;
    }

    private String operator() {
        for (String entry : OPERATORS) {
            if (take(entry.substring(0, 2))) {
                return entry.substring(2);
            }
        }
        throw new UnreadableName();
    }

    private String type() {
        require(++depth < DEEPEST);
        typeDepth++;
        String type = typeHere();
        typeDepth--;
        depth--;
        return type;
    }

    private String typeHere() {
        int builtIn = BUILT_IN_CODES.indexOf(peek());
        if (builtIn >= 0) {
            at++;
            return BUILT_IN_TYPES.get(builtIn);
        }
        if (take("Dh")) {
            return "half";
        }
        if (take("DF16_")) {
            return "_Float16";
        }
        if (peek() == 'S' && !text.startsWith("St", at)) {
            String known = substitution();
            return peek() == 'I' ? remember(instance(known)) : known;
        }
        return remember(compoundType());
    }

    private String compoundType() {
        String qualifiers = qualifiers();
        if (!qualifiers.isEmpty()) {
            return type() + qualifiers;
        } else if (take("P")) {
            return type() + "*";
        } else if (take("R")) {
            return type().replaceFirst("&+$", "") + "&";
        } else if (take("O")) {
            String target = type();
            return target.endsWith("&") ? target : target + "&&";
        } else if (take("Dp")) {
            return type();
        } else if (take("Dv")) {
            int width = index(10) - 1;
            return type() + " __vector(" + width + ")";
        } else if (take("A")) {
            int length = index(10) - 1;
            return type() + " [" + length + "]";
        } else if (take("U")) {
            String vendor = identifier();
            String own = qualifiers();
            return type() + own + " " + vendor;
        } else if (peek() == 'T') {
            String parameter = templateParameter();
            return peek() == 'I' ? instance(remember(parameter)) : parameter;
        }
        return name().text();
    }

    private String qualifiers() {
        String restrict = take("r") ? " restrict" : "";
        String isVolatile = take("V") ? " volatile" : "";
        return (take("K") ? " const" : "") + isVolatile + restrict;
    }

    private String instance(String template) {
        require(take("I"));
        List<String> arguments = arguments();
        if (typeDepth == 0) {
            templateArguments = arguments;
        }
        String list = join(arguments);
        return template + (template.endsWith("<") ? " <" : "<") + list + (list.endsWith(">") ? " >" : ">");
    }

    private List<String> arguments() {
        require(++depth < DEEPEST);
        List<String> arguments = new ArrayList<>();
        while (!take("E")) {
            arguments.add(take("J") ? join(arguments()) : take("L") ? literal() : type());
        }
        depth--;
        return arguments;
    }

    private String literal() {
        String type = type();
        int end = text.indexOf('E', at);
        require(end > at);
        String value = text.substring(at, end).replace('n', '-');
        at = end + 1;
        if (type.equals("bool")) {
            return Boolean.toString(!value.equals("0"));
        }
        return LITERAL_SUFFIXES.containsKey(type) ? value + LITERAL_SUFFIXES.get(type) : "(" + type + ")" + value;
    }

    private String templateParameter() {
        require(take("T"));
        int index = index(10);
        if (isInLambdaSignature) {
            return "auto:" + (index + 1);
        }
        require(index < templateArguments.size());
        return templateArguments.get(index);
    }

    private String substitution() {
        require(take("S"));
        if (take("a")) {
            return "std::allocator";
        }
        int index = index(Character.MAX_RADIX);
        require(index < seen.size());
        return seen.get(index);
    }

    /** Zero for a lone underscore, and otherwise one more than the number before it. */
    private int index(int radix) {
        return take("_") ? 0 : afterNumber(number(radix) + 1);
    }

    private int afterNumber(int number) {
        require(take("_"));
        return number;
    }

    private int number(int radix) {
        int value = 0;
        require(Character.digit(peek(), radix) >= 0);
        while (Character.digit(peek(), radix) >= 0) {
            require(value < Integer.MAX_VALUE / radix - 1);
            value = value * radix + Character.digit(text.charAt(at++), radix);
        }
        return value;
    }

    private String identifier() {
        int length = number(10);
        require(length <= text.length() - at);
        at += length;
        String name = text.substring(at - length, at);
        return name.startsWith("_GLOBAL__N") ? "(anonymous namespace)" : name;
    }

    private String remember(String part) {
        require(part.length() <= LONGEST);
        seen.add(part);
        return part;
    }

    /** An empty pack leaves no comma. */
    private static String join(List<String> parts) {
        String list =
                String.join(", ", parts.stream().filter(part -> !part.isEmpty()).toList());
        require(list.length() <= LONGEST);
        return list;
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : 0;
    }

    private boolean take(String code) {
        boolean isNext = text.startsWith(code, at);
        at += isNext ? code.length() : 0;
        return isNext;
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new UnreadableName();
        }
    }
}
