package tidemark.flink.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.functions.LookupFunction;
import tidemark.format.ZoneTable;

/** The zone table as a lookup table, which Flink's own file connector cannot be. */
public final class ZoneConnector implements DynamicTableSourceFactory {
    private static final String NAME = "tidemark-zones";
    private static final ConfigOption<String> FILE =
            ConfigOptions.key("file").stringType().noDefaultValue();

    public static TableDescriptor table(Path file) {
        Schema columns = Schema.newBuilder()
                .column("id", DataTypes.INT())
                .column("borough", DataTypes.STRING())
                .build();
        return TableDescriptor.forConnector(NAME)
                .schema(columns)
                .option(FILE, file.toString())
                .build();
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        try {
            return new Source(ZoneTable.read(
                    Path.of(context.getCatalogTable().getOptions().get(FILE.key()))));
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

    private record Source(ZoneTable zones) implements LookupTableSource {
        @Override
        public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
            return LookupFunctionProvider.of(new Lookup(zones));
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
        private final ZoneTable zones;

        Lookup(ZoneTable zones) {
            this.zones = zones;
        }

        @Override
        public Collection<RowData> lookup(RowData key) {
            Integer id = key.isNullAt(0) ? null : key.getInt(0);
            String borough = zones.boroughOf(id);
            return borough == null ? List.of() : List.of(GenericRowData.of(id, StringData.fromString(borough)));
        }
    }
}
