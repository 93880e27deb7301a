package tidemark.rows;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.io.Csv;
import tidemark.io.Json;

/**
 * A column's type. Whatever an engine calls it, its {@link Values} are held in one Java class.
 *
 * @param parts the fields of a row, or the one element of an array
 */
public record Type(Kind kind, int precision, int scale, List<Schema.Column> parts) implements Serializable {
    public static final Type BOOLEAN = of(Kind.BOOLEAN);
    public static final Type INT = of(Kind.INT);
    public static final Type BIGINT = of(Kind.BIGINT);
    public static final Type DOUBLE = of(Kind.DOUBLE);
    public static final Type DECIMAL = new Type(Kind.DECIMAL, 38, 18, List.of());
    public static final Type STRING = of(Kind.STRING);
    public static final Type DATE = of(Kind.DATE);
    public static final Type TIMESTAMP = of(Kind.TIMESTAMP);

    public enum Kind {
        BOOLEAN,
        INT,
        BIGINT,
        DOUBLE,
        DECIMAL,
        STRING,
        DATE,
        TIMESTAMP,
        ARRAY,
        ROW
    }

    static Type of(Kind kind) {
        return new Type(kind, 0, 0, List.of());
    }

    public static Type array(Type element) {
        return new Type(Kind.ARRAY, 0, 0, List.of(new Schema.Column("element", element)));
    }

    public static Type row(Schema fields) {
        return new Type(Kind.ROW, 0, 0, fields.columns());
    }

    /** A map is held as its entries, in the order of their keys. */
    public static Type map(Type key, Type value) {
        return array(row(new Schema(List.of(new Schema.Column("key", key), new Schema.Column("value", value)))));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Type named(String text) {
        return TypeText.parse(text);
    }

    public static Refusal refusal(String column, String type) {
        return new Refusal(
                "its column " + column + " is of type " + type
                        + ", which cannot be compared. Make it a boolean, a number, text, a date, a timestamp, an array, a map or a row");
    }

    public Type element() {
        return parts.get(0).type();
    }

    public boolean isMap() {
        return kind == Kind.ARRAY && new Schema(element().parts()).names().equals(List.of("key", "value"));
    }

    public boolean isNumber() {
        return kind == Kind.INT || kind == Kind.BIGINT || kind == Kind.DOUBLE || kind == Kind.DECIMAL;
    }

    public boolean holdsDouble() {
        return kind == Kind.DOUBLE
                || parts.stream().anyMatch(part -> part.type().holdsDouble());
    }

    public boolean isLike(Type other) {
        return kind == other.kind || (isNumber() && other.isNumber());
    }

    /** Reads a cell of one of our CSV files. */
    public @Nullable Object parse(String cell) {
        return cell.isEmpty() ? null : ofText(kind == Kind.STRING ? Csv.unguard(cell) : cell);
    }

    /** Reads what {@link Values#json} wrote. */
    public @Nullable Object read(JsonNode value) {
        if (value.isNull() || value.isMissingNode()) {
            return null;
        }
        if (kind == Kind.ROW) {
            return Values.row(
                    parts,
                    at -> parts.get(at).type().read(value.path(parts.get(at).name())));
        }
        return kind == Kind.ARRAY
                ? Values.array(value.size(), at -> element().read(value.path(at)))
                : ofText(value.asText());
    }

    private Object ofText(String text) {
        return switch (kind) {
            case BOOLEAN -> Boolean.valueOf(text);
            case INT, BIGINT -> Long.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DECIMAL -> new BigDecimal(text);
            case STRING -> text;
            case DATE -> LocalDate.parse(text);
            case TIMESTAMP -> Instant.parse(text);
            case ARRAY, ROW -> requireNonNull(read(Json.exactly(text)));
        };
    }

    @JsonValue
    @Override
    public String toString() {
        return TypeText.of(this);
    }
}
