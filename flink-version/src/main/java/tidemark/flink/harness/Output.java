package tidemark.flink.harness;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.java.typeutils.PojoTypeInfo;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;
import tidemark.history.Change;
import tidemark.history.Ledger;
import tidemark.history.Row;
import tidemark.history.Schema;
import tidemark.history.Type;
import tidemark.job.Mode;
import tidemark.text.Lists;
import tidemark.text.Refusal;

/** What a job emits, and how to read it as our rows. */
record Output<T>(DataStream<T> stream, Schema schema, Ledger.Emits emits, Reader<T> reader) {
    interface Reader<T> extends Serializable {
        /** Under the step of the drain: a row's real one is known only at the next barrier. */
        Change read(T emitted) throws ReflectiveOperationException;
    }

    static Output<org.apache.flink.types.Row> of(StreamTableEnvironment tables, Table table) {
        return new Output<>(
                tables.toChangelogStream(table),
                schema(table.getResolvedSchema()),
                Ledger.Emits.CHANGES,
                row -> new Change(
                        Change.DRAIN,
                        row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER,
                        Row.of(row.getArity(), row::getField)));
    }

    /** A stream cannot retract, so outside append mode each row replaces the last with its key. */
    static <T> Output<T> of(DataStream<T> stream, Mode mode) {
        Class<T> type = stream.getType().getTypeClass();
        if (!(stream.getType() instanceof PojoTypeInfo)) {
            throw new Refusal("its job emits " + stream.getType() + ", and must emit a public record or a POJO");
        }
        Schema schema = new Schema(Fields.of(type).stream()
                .map(field -> column(field.getName(), field.getType()))
                .toList());
        return new Output<>(
                stream, schema, mode == Mode.APPEND ? Ledger.Emits.CHANGES : Ledger.Emits.UPSERTS, new Fields<>());
    }

    static Schema schema(ResolvedSchema table) {
        return new Schema(table.getColumns().stream()
                .map(each -> column(each.getName(), each.getDataType().getConversionClass()))
                .toList());
    }

    private static Schema.Column column(String name, Class<?> values) {
        return new Schema.Column(name, Type.of(name, values));
    }

    private static final class Fields<T> implements Reader<T> {
        private transient @Nullable List<Field> fields;

        /** In the order of the source, which Flink's own type information does not keep. */
        static List<Field> of(Class<?> type) {
            List<Field> own = Stream.of(type.getDeclaredFields())
                    .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                    .toList();
            own.forEach(field -> field.setAccessible(true));
            return type.getSuperclass() == null ? own : Lists.join(of(type.getSuperclass()), own);
        }

        @Override
        public Change read(T emitted) throws IllegalAccessException {
            if (fields == null) {
                fields = of(emitted.getClass());
            }
            @Nullable Object[] values = new Object[fields.size()];
            for (int at = 0; at < values.length; at++) {
                values[at] = fields.get(at).get(emitted);
            }
            return new Change(Change.DRAIN, true, Row.of(values));
        }
    }
}
