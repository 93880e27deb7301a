package tidemark.intake.columns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.Fields;
import tidemark.intake.formats.JsonFields;
import tidemark.intake.formats.Numbers;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.rows.Values;

/** Reads users' values as their column's type. One that does not fit is unreadable, and never null. */
public record Cells(Timestamps.Parser times, boolean pointIsDecimal) {
    private static final Set<String> NO_VALUE = Set.of("", "null", "NULL", "\\N");
    private static final Pattern NOT_FINITE = Pattern.compile("NaN|-?Infinity");

    /** The value of a field, whether its file has kinds of values or only text. */
    public static JsonNode node(Fields fields, String name, boolean isText) {
        JsonNode value = fields.json(name);
        if (value != null) {
            return value;
        }
        String text = fields.get(name);
        return text == null || (isText ? text.isEmpty() : NO_VALUE.contains(text.strip()))
                ? NullNode.getInstance()
                : TextNode.valueOf(text);
    }

    public @Nullable Object read(Schema.Column column, JsonNode value) throws Unreadable {
        try {
            return read(column.type(), value);
        } catch (Unreadable misfit) {
            throw new Unreadable(column.name() + ": " + misfit.reason());
        }
    }

    private @Nullable Object read(Type type, JsonNode value) throws Unreadable {
        if (value.isNull()) {
            return null;
        }
        if (value instanceof POJONode known && type.kind() == Type.Kind.TIMESTAMP) {
            return known.getPojo();
        }
        try {
            return switch (type.kind()) {
                case STRING -> text(JsonFields.text(value));
                case BOOLEAN -> truth(value);
                case INT -> (long) number(value).intValueExact();
                case BIGINT -> number(value).longValueExact();
                case DOUBLE -> real(value);
                case DECIMAL -> decimal(number(value), type);
                case DATE -> LocalDate.parse(value.asText().strip());
                case TIMESTAMP -> time(JsonFields.text(value));
                case ARRAY -> array(type, nested(value));
                case ROW -> row(type, nested(value));
            };
        } catch (ArithmeticException | IllegalArgumentException | DateTimeException misfit) {
            throw new Unreadable(Unreadable.quote(value.isValueNode() ? value.asText() : value.toString())
                    + " does not fit the type " + type);
        }
    }

    private static String text(String text) throws Unreadable {
        if (TextFile.isGarbled(text)) {
            throw new Unreadable("it is not UTF-8 text; try --encoding windows-1252");
        }
        return text;
    }

    /** The same, for the one column that is cut to the millisecond. */
    public Cells ofEventTime() {
        return new Cells(text -> times.any(text).truncatedTo(ChronoUnit.MILLIS), pointIsDecimal);
    }

    private Instant time(String text) throws Unreadable {
        Instant time = times.any(text);
        if (!fitsTimestamp(time)) {
            throw new Unreadable(Unreadable.quote(text)
                    + " is finer than the microsecond of Spark's timestamps. Declare the column as a string");
        }
        return time;
    }

    static boolean fitsTimestamp(Instant time) {
        return time.equals(time.truncatedTo(ChronoUnit.MICROS));
    }

    /** Whether the nearest double has all of the number's digits. That of 0.1 has, and that of 9007199254740993 has not. */
    static boolean fitsDouble(BigDecimal number) {
        double nearest = number.doubleValue();
        if (Math.abs(nearest) >= Double.MIN_NORMAL && Double.isFinite(nearest) && number.precision() <= 15) {
            return true;
        }
        MathContext digits = new MathContext(number.stripTrailingZeros().precision());
        return Double.isFinite(nearest)
                && (BigDecimal.valueOf(nearest).compareTo(number) == 0
                        || new BigDecimal(nearest).round(digits).compareTo(number) == 0);
    }

    private static boolean truth(JsonNode value) {
        String word = value.asText().strip();
        require(word.matches("(?i)true|false|0|1"));
        return word.matches("(?i)true|1");
    }

    private BigDecimal number(JsonNode value) throws Unreadable {
        BigDecimal number = value.isIntegralNumber() || value.isBigDecimal()
                ? value.decimalValue()
                : value.isTextual() ? Numbers.parse(value.asText(), pointIsDecimal) : null;
        if (number == null || Math.abs(number.scale()) > 1_000) {
            throw new ArithmeticException("no number");
        }
        return number;
    }

    private double real(JsonNode value) throws Unreadable {
        if (!value.isBigDecimal() && NOT_FINITE.matcher(value.asText()).matches()) {
            return Double.parseDouble(value.asText());
        }
        BigDecimal number = number(value);
        require(fitsDouble(number));
        return number.doubleValue();
    }

    private static BigDecimal decimal(BigDecimal number, Type type) {
        BigDecimal scaled = number.setScale(type.scale(), RoundingMode.UNNECESSARY);
        require(scaled.precision() <= type.precision());
        return scaled;
    }

    /** A CSV cell may hold JSON. */
    private static JsonNode nested(JsonNode value) throws Unreadable {
        return value.isTextual() ? JsonFields.parse(value.asText()).object() : value;
    }

    private List<@Nullable Object> array(Type type, JsonNode value) throws Unreadable {
        require(value.isArray());
        List<@Nullable Object> elements = new ArrayList<>();
        for (JsonNode element : value) {
            elements.add(read(type.element(), element));
        }
        return elements;
    }

    private Object row(Type type, JsonNode value) throws Unreadable {
        require(value.isObject());
        List<@Nullable Object> fields = new ArrayList<>();
        for (Schema.Column field : type.parts()) {
            fields.add(read(
                    field, Objects.requireNonNullElse(JsonFields.find(value, field.name()), NullNode.getInstance())));
        }
        return Values.row(type.parts(), fields::get);
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException("does not fit");
        }
    }
}
