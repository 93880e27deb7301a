package tidemark.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tidemark.errors.Refusal;
import tidemark.notation.Names;

/** Types as users write them: {@code int}, {@code decimal(10,2)}, {@code array<string>}, {@code row<id int, at date>}. */
final class TypeText {
    private static final Pattern WORD = Pattern.compile("\\s*((?:`[^`]*`)+|[^\\s<>(),:]+)\\s*");
    private static final Pattern DIGITS = Pattern.compile("\\(\\s*(\\d{1,2})\\s*(?:,\\s*(\\d{1,2})\\s*)?\\)\\s*");
    private static final int MOST_DIGITS = 38;

    private final String whole;
    private String rest;

    private TypeText(String text) {
        whole = text;
        rest = text;
    }

    static String of(Type type) {
        return Names.of(type.kind())
                + switch (type.kind()) {
                    case DECIMAL -> "(" + type.precision() + "," + type.scale() + ")";
                    case ARRAY -> "<" + type.element() + ">";
                    case ROW ->
                        type.parts().stream()
                                .map(part -> (part.name().matches("\\w+")
                                                ? part.name()
                                                : "`" + part.name().replace("`", "``") + "`")
                                        + " " + part.type())
                                .collect(Collectors.joining(", ", "<", ">"));
                    default -> "";
                };
    }

    static Type parse(String text) {
        TypeText reader = new TypeText(text);
        Type type = reader.type();
        reader.require(reader.rest.isBlank());
        return type;
    }

    private Type type() {
        Type.Kind kind = Names.parse("type", List.of(Type.Kind.values()), Names::of, word());
        if (kind == Type.Kind.DECIMAL) {
            return decimal();
        }
        if (kind != Type.Kind.ARRAY && kind != Type.Kind.ROW) {
            return Type.of(kind);
        }
        require(skip("<"));
        Type type = kind == Type.Kind.ARRAY ? Type.array(type()) : Type.row(fields());
        require(skip(">"));
        return type;
    }

    private Schema fields() {
        List<Schema.Column> fields = new ArrayList<>();
        do {
            String name = word().replaceFirst("(?s)^`(.*)`$", "$1").replace("``", "`");
            skip(":");
            fields.add(new Schema.Column(name, type()));
        } while (skip(","));
        return new Schema(fields);
    }

    private Type decimal() {
        Matcher digits = DIGITS.matcher(rest);
        if (!digits.lookingAt()) {
            return Type.DECIMAL;
        }
        rest = rest.substring(digits.end());
        int precision = Integer.parseInt(digits.group(1));
        int scale = Integer.parseInt(Objects.requireNonNullElse(digits.group(2), "0"));
        require(precision > 0 && precision <= MOST_DIGITS && scale <= precision);
        return new Type(Type.Kind.DECIMAL, precision, scale, List.of());
    }

    private String word() {
        Matcher word = WORD.matcher(rest);
        require(word.lookingAt());
        rest = rest.substring(word.end());
        return word.group(1);
    }

    private boolean skip(String sign) {
        boolean there = rest.startsWith(sign);
        rest = there ? rest.substring(1).stripLeading() : rest;
        return there;
    }

    private void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new Refusal("'" + whole + "' is not a type. Write it like \"decimal(10,2)\", with at most 38 digits,"
                    + " array<string> or \"row<id int, name string>\". A type with a comma needs its quotes.");
        }
    }
}
