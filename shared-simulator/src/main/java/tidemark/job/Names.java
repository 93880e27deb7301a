package tidemark.job;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Enum constants as users type them: {@code FLINK_TABLE} is {@code flink-table}. */
public final class Names {
    private Names() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static <E extends Enum<E>> E parse(Class<E> type, String name) {
        List<E> constants = List.of(type.getEnumConstants());
        return constants.stream()
                .filter(constant -> of(constant).equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new Refusal("'%s' is not a %s. Choose from: %s."
                        .formatted(
                                name,
                                type.getSimpleName().toLowerCase(Locale.ROOT),
                                constants.stream().map(Names::of).collect(Collectors.joining(", ")))));
    }
}
