package tidemark.history;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.files.Csv;
import tidemark.text.Refusal;

/** A column's type. Whatever an engine calls it, its values are held in one Java class. */
public enum Type {
    BOOLEAN(Boolean::valueOf, Boolean.class, boolean.class),
    INT(Long::valueOf, Integer.class, int.class, Short.class, short.class, Byte.class, byte.class),
    BIGINT(Long::valueOf, Long.class, long.class),
    DOUBLE(Double::valueOf, Double.class, double.class, Float.class, float.class),
    DECIMAL(BigDecimal::new, BigDecimal.class),
    STRING(Csv::unguard, String.class),
    DATE(LocalDate::parse, LocalDate.class),
    TIMESTAMP(Instant::parse, Instant.class, LocalDateTime.class);

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<String, Object> parser;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Class<?>> inEngines;

    Type(Function<String, Object> parser, Class<?>... inEngines) {
        this.parser = parser;
        this.inEngines = List.of(inEngines);
    }

    /** The type of a job's column whose values an engine holds in this class. */
    public static Type of(String column, Class<?> inEngine) {
        return Stream.of(values())
                .filter(type -> type.inEngines.contains(inEngine))
                .findFirst()
                .orElseThrow(() -> refusal(column, inEngine.getSimpleName()));
    }

    public static Refusal refusal(String column, String type) {
        return new Refusal("its column " + column + " is of type " + type
                + ", which cannot be compared. Make it a boolean, a number, text, a date or a timestamp");
    }

    /** Reads a cell of one of our CSV files. */
    public @Nullable Object parse(String cell) {
        return cell.isEmpty() ? null : parser.apply(cell);
    }

    boolean isLike(Type other) {
        return this == other || EnumSet.range(INT, DECIMAL).containsAll(List.of(this, other));
    }
}
