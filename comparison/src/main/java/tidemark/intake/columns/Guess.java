package tidemark.intake.columns;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Numbers;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.notation.Names;
import tidemark.rows.Schema;
import tidemark.rows.Type;

/** The narrowest type that holds all the values that a column has shown. */
final class Guess {
    private static final int MOST_FIELDS = 1_000;
    private static final Pattern WHOLE = Pattern.compile("-?(0|[1-9]\\d{0,17})");
    private static final Pattern FRACTION =
            Pattern.compile("-?(0|[1-9]\\d*)([.,]\\d+([eE][+-]?\\d{1,2})?|[eE][+-]\\d{1,2})"
                    + "|-?[1-9]\\d{0,2}((,\\d{3})+\\.|([.\\h]\\d{3})+,)\\d+|NaN|-?Infinity");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern TRUTH = Pattern.compile("(?i)true|false");

    private static final Set<Type.Kind> NUMBERS = EnumSet.of(Type.Kind.BIGINT, Type.Kind.DOUBLE);

    private final Timestamps.Parser times;
    private final Map<String, Guess> parts = new LinkedHashMap<>();
    private final Map<String, String> spellings = new HashMap<>();
    private final NumberGuess numbers = new NumberGuess();
    private Type.@Nullable Kind kind;

    Guess(Timestamps.Parser times) {
        this.times = times;
    }

    /** Text from a CSV file may be a number. A JSON string never is. */
    void see(JsonNode value, boolean onlyText, boolean pointIsDecimal) throws Unreadable {
        if (value.isNull() || kind == Type.Kind.STRING) {
            return;
        }
        Type.Kind seen = value.isTextual() ? ofText(value.asText().strip(), onlyText) : of(value);
        if (NUMBERS.contains(seen)) {
            numbers.see(number(value, pointIsDecimal), onlyText);
        }
        boolean mixed = kind != null && NUMBERS.containsAll(List.of(kind, seen));
        kind = kind == null || kind == seen ? seen : mixed ? Type.Kind.DOUBLE : Type.Kind.STRING;
        if (kind == Type.Kind.ARRAY) {
            for (JsonNode element : value) {
                part("").see(element, false, true);
            }
        } else if (kind == Type.Kind.ROW) {
            for (Map.Entry<String, JsonNode> field : value.properties()) {
                part(field.getKey()).see(field.getValue(), false, true);
            }
        }
    }

    private static @Nullable BigDecimal number(JsonNode value, boolean pointIsDecimal) throws Unreadable {
        if (value.isTextual()) {
            return value.asText().strip().matches("NaN|-?Infinity")
                    ? null
                    : Numbers.parse(value.asText(), pointIsDecimal);
        }
        return value.isIntegralNumber() || value.isBigDecimal() ? value.decimalValue() : null;
    }

    /** Under its first spelling. */
    Guess part(String name) {
        if (parts.size() > MOST_FIELDS) {
            throw new Refusal("The records have more than " + MOST_FIELDS
                    + " different fields. Name those that the job needs under 'columns'.");
        }
        return parts.computeIfAbsent(
                spellings.computeIfAbsent(name.toLowerCase(Locale.ROOT), first -> name), first -> new Guess(times));
    }

    List<Schema.Column> fields() {
        return parts.entrySet().stream()
                .filter(part -> !part.getKey().isBlank())
                .map(part -> new Schema.Column(part.getKey(), part.getValue().type()))
                .toList();
    }

    private Type type() {
        if (kind == Type.Kind.ARRAY) {
            return Type.array(part("").type());
        }
        if (kind == Type.Kind.ROW) {
            return fields().isEmpty() ? Type.STRING : Type.row(new Schema(fields()));
        }
        if (kind == Type.Kind.DOUBLE) {
            return numbers.type();
        }
        return kind == null ? Type.STRING : Type.named(Names.of(kind));
    }

    private static Type.Kind of(JsonNode value) {
        if (value.isNumber()) {
            return !value.isIntegralNumber()
                    ? Type.Kind.DOUBLE
                    : value.canConvertToLong() ? Type.Kind.BIGINT : Type.Kind.STRING;
        }
        return value.isBoolean() ? Type.Kind.BOOLEAN : value.isArray() ? Type.Kind.ARRAY : Type.Kind.ROW;
    }

    private Type.Kind ofText(String text, boolean mayBeAnything) {
        if (mayBeAnything && WHOLE.matcher(text).matches()) {
            return Type.Kind.BIGINT;
        }
        if (mayBeAnything && FRACTION.matcher(text).matches()) {
            return Type.Kind.DOUBLE;
        }
        if (mayBeAnything && TRUTH.matcher(text).matches()) {
            return Type.Kind.BOOLEAN;
        }
        try {
            if (DATE.matcher(text).matches()) {
                return LocalDate.parse(text).getYear() > 0 ? Type.Kind.DATE : Type.Kind.STRING;
            }
            // Ten digits are more often a telephone number than a time.
            return Cells.fitsTimestamp(times.any(text.contains(":") ? text : ""))
                    ? Type.Kind.TIMESTAMP
                    : Type.Kind.STRING;
        } catch (Unreadable | DateTimeException neither) {
            return Type.Kind.STRING;
        }
    }
}
