package tidemark.notation;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import tidemark.errors.Refusal;

/** Enum constants as users type them: {@code FLINK_TABLE} is {@code flink-table}. */
public final class Names {
    private Names() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static <E extends Enum<E>> E parse(Class<E> type, String name) {
        return parse(type.getSimpleName().toLowerCase(Locale.ROOT), List.of(type.getEnumConstants()), Names::of, name);
    }

    public static <T> T parse(String kind, List<T> choices, Function<T, String> nameOf, String name) {
        return choices.stream()
                .filter(choice -> nameOf.apply(choice).equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new Refusal("'%s' is not a %s. Choose from: %s."
                        .formatted(name, kind, choices.stream().map(nameOf).collect(Collectors.joining(", ")))));
    }
}
