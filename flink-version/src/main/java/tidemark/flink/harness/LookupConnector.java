package tidemark.flink.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.functions.LookupFunction;
import org.jspecify.annotations.Nullable;
import tidemark.history.Rows;
import tidemark.history.Schema;

/** A static table as a lookup table, which Flink's own file connector cannot be. */
public final class LookupConnector implements DynamicTableSourceFactory {
    private static final String NAME = "tidemark-lookup";
    private static final ConfigOption<String> FILE =
            ConfigOptions.key("file").stringType().noDefaultValue();

    static TableDescriptor table(Path file, Schema schema) {
        return TableDescriptor.forConnector(NAME)
                .schema(org.apache.flink.table.api.Schema.newBuilder()
                        .fromRowDataType(FlinkRows.type(schema))
                        .build())
                .option(FILE, file.toString())
                .build();
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        Path file = Path.of(context.getCatalogTable().getOptions().get(FILE.key()));
        try {
            return new Source(
                    Rows.read(file, Output.schema(context.getCatalogTable().getResolvedSchema())));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public String factoryIdentifier() {
        return NAME;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of(FILE);
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }

    private record Source(Rows table) implements LookupTableSource {
        @Override
        public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
            int[] key = Stream.of(context.getKeys()).mapToInt(path -> path[0]).toArray();
            return LookupFunctionProvider.of(new Lookup(table, key));
        }

        @Override
        public DynamicTableSource copy() {
            return this;
        }

        @Override
        public String asSummaryString() {
            return NAME;
        }
    }

    public static final class Lookup extends LookupFunction {
        private final Rows table;
        private final int[] key;
        private transient @Nullable Map<RowData, List<RowData>> byKey;

        Lookup(Rows table, int[] key) {
            this.table = table;
            this.key = key;
        }

        @Override
        public Collection<RowData> lookup(RowData wanted) {
            if (byKey == null) {
                Schema keys = new Schema(IntStream.of(key)
                        .mapToObj(table.schema().columns()::get)
                        .toList());
                byKey = table.list().stream()
                        .collect(Collectors.groupingBy(
                                row -> FlinkRows.internal(keys, row.select(key)),
                                Collectors.mapping(
                                        row -> FlinkRows.internal(table.schema(), row), Collectors.toList())));
            }
            return byKey.getOrDefault(wanted, List.of());
        }
    }
}
