package tidemark.flink.harness;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.api.java.typeutils.ListTypeInfo;
import org.apache.flink.api.java.typeutils.MapTypeInfo;
import org.apache.flink.api.java.typeutils.ObjectArrayTypeInfo;
import org.apache.flink.api.java.typeutils.RowTypeInfo;
import org.apache.flink.api.java.typeutils.TupleTypeInfo;
import org.apache.flink.table.types.DataTypeQueryable;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.rows.Schema;
import tidemark.rows.Type;

/** The types of what a job emits, as ours. */
final class OutputTypes {
    private static final Map<Type, List<Class<?>>> CLASSES = Map.of(
            Type.BOOLEAN, List.of(Boolean.class, boolean.class),
            Type.INT, List.of(Integer.class, int.class, Short.class, short.class, Byte.class, byte.class),
            Type.BIGINT, List.of(Long.class, long.class),
            Type.DOUBLE, List.of(Double.class, double.class, Float.class, float.class),
            Type.DECIMAL, List.of(BigDecimal.class),
            Type.STRING, List.of(String.class, byte[].class, Character.class, char.class, LocalTime.class, UUID.class),
            Type.DATE, List.of(LocalDate.class, java.sql.Date.class),
            Type.TIMESTAMP,
                    List.of(Instant.class, LocalDateTime.class, java.sql.Timestamp.class, java.util.Date.class));

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> own = Stream.of(type.getDeclaredFields())
                    .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                    .toList();
            own.forEach(field -> field.setAccessible(true));
            return isUsers(type.getSuperclass()) ? Lists.join(get(type.getSuperclass()), own) : own;
        }
    };

    private OutputTypes() {}

    /** In the order of the source, which Flink's own type information does not keep. */
    static List<Field> fields(Class<?> type) {
        return FIELDS.get(type);
    }

    /** One such as a line of text is the column {@code value}, as in Spark. */
    static boolean isOneValue(TypeInformation<?> emitted) {
        return of("value", emitted).kind() != Type.Kind.ROW;
    }

    static Schema columns(TypeInformation<?> emitted) {
        if (emitted instanceof GenericTypeInfo
                && emitted.getTypeClass().getName().startsWith("org.apache.flink.")
                && !isText(emitted.getTypeClass())) {
            throw new Refusal("its job emits " + emitted + ", whose fields are not known. Emit a record or a POJO, or"
                    + " name them with .returns(Types.ROW_NAMED(…))");
        }
        Type type = of("value", emitted);
        return new Schema(isOneValue(emitted) ? List.of(new Schema.Column("value", type)) : type.parts());
    }

    /** These are compared as they print. */
    private static boolean isText(Class<?> type) {
        return type.isEnum()
                || type.getName().matches(".*\\.(jackson\\.databind\\..*Node|JSONObject|JsonObject|GenericRecord)");
    }

    static Type of(String column, LogicalType type) {
        if (type instanceof RowType row) {
            return row(row.getFieldNames(), at -> of(row.getFieldNames().get(at), row.getTypeAt(at)));
        }
        if (type.is(LogicalTypeRoot.MAP)) {
            return Type.map(
                    of(column, type.getChildren().get(0)),
                    of(column, type.getChildren().get(1)));
        }
        if (type.isAnyOf(LogicalTypeRoot.ARRAY, LogicalTypeRoot.MULTISET)) {
            return Type.array(of(column, type.getChildren().get(0)));
        }
        return plain(type.getDefaultConversion()).orElseThrow(() -> Type.refusal(column, type.asSummaryString()));
    }

    private static Type of(String column, TypeInformation<?> type) {
        if (type instanceof DataTypeQueryable ofSql && type.getTypeClass() == org.apache.flink.types.Row.class) {
            return of(column, ofSql.getDataType().getLogicalType());
        }
        if (type instanceof RowTypeInfo row) {
            return row(List.of(row.getFieldNames()), at -> of(row.getFieldNames()[at], row.getTypeAt(at)));
        }
        if (type instanceof TupleTypeInfo<?> tuple) {
            return row(List.of(tuple.getFieldNames()), at -> of(column, tuple.getTypeAt(at)));
        }
        if (type instanceof MapTypeInfo<?, ?> map) {
            return Type.map(of(column, map.getKeyTypeInfo()), of(column, map.getValueTypeInfo()));
        }
        if (type instanceof ObjectArrayTypeInfo<?, ?> array) {
            return Type.array(of(column, array.getComponentInfo()));
        }
        return type instanceof ListTypeInfo<?> list
                ? Type.array(of(column, list.getElementTypeInfo()))
                : of(column, type.getTypeClass());
    }

    private static Type of(String column, java.lang.reflect.Type declared) {
        if (declared instanceof ParameterizedType generic && generic.getRawType() instanceof Class<?> raw) {
            IntFunction<Type> part = at -> of(column, generic.getActualTypeArguments()[at]);
            if (Collection.class.isAssignableFrom(raw)) {
                return Type.array(part.apply(0));
            }
            if (Map.class.isAssignableFrom(raw)) {
                return Type.map(part.apply(0), part.apply(1));
            }
            if (Tuple.class.isAssignableFrom(raw)) {
                return row(fields(raw).stream().map(Field::getName).toList(), part);
            }
        }
        if (declared instanceof Class<?> type && isText(type)) {
            return Type.STRING;
        }
        if (declared instanceof Class<?> type && type.isArray() && type != byte[].class) {
            return Type.array(of(column, type.getComponentType()));
        }
        if (declared instanceof Class<?> type && isUsers(type) && !type.isArray()) {
            List<Field> fields = fields(type);
            return row(
                    fields.stream().map(Field::getName).toList(),
                    at -> of(fields.get(at).getName(), fields.get(at).getGenericType()));
        }
        return plain(declared).orElseThrow(() -> Type.refusal(column, declared.getTypeName()));
    }

    private static boolean isUsers(Class<?> type) {
        return !type.isPrimitive()
                && !type.isInterface()
                && !type.getName().matches("(java|org\\.apache\\.flink)\\..*");
    }

    private static Optional<Type> plain(java.lang.reflect.Type type) {
        return CLASSES.entrySet().stream()
                .filter(each -> each.getValue().stream().anyMatch(type::equals))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static Type row(List<String> names, IntFunction<Type> types) {
        return Type.row(new Schema(IntStream.range(0, names.size())
                .mapToObj(at -> new Schema.Column(names.get(at), types.apply(at)))
                .toList()));
    }
}
