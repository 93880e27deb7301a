package tidemark.program;

import java.lang.reflect.Field;
import java.util.Optional;
import java.util.stream.Stream;
import tidemark.errors.Refusal;

/** What an engine builds and does not hand out. */
public final class PrivateFields {
    private PrivateFields() {}

    /** Of the holder's class, or of one that it extends. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T> T read(Object holder, String name) {
        return (T) value(holder, field(holder, name));
    }

    public static void write(Object holder, String name, Object value) throws IllegalAccessException {
        Field field = field(holder, name);
        field.setAccessible(true);
        field.set(holder, value);
    }

    private static Field field(Object holder, String name) {
        return fields(holder)
                .filter(field -> field.getName().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new Refusal("this version of " + holder.getClass().getName() + " has no field " + name));
    }

    /** The first that holds such a value. */
    public static <T> Optional<T> find(Object holder, Class<T> type) {
        return fields(holder)
                .map(field -> value(holder, field))
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }

    private static Stream<Field> fields(Object holder) {
        return Stream.<Class<?>>iterate(
                        holder.getClass(), type -> !type.getModule().isNamed(), Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredFields()));
    }

    private static Object value(Object holder, Field field) {
        try {
            field.setAccessible(true);
            return field.get(holder);
        } catch (IllegalAccessException hidden) {
            throw new IllegalStateException(hidden);
        }
    }
}
