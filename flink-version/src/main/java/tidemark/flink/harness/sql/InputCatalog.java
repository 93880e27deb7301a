package tidemark.flink.harness.sql;

import java.util.Map;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogDatabase;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;
import org.apache.flink.table.catalog.stats.CatalogColumnStatistics;
import org.apache.flink.table.catalog.stats.CatalogTableStatistics;
import org.apache.flink.table.utils.EncodingUtils;
import tidemark.notation.Durations;

/** A catalog in memory, in which every database exists, and holds each input that the script has not declared itself. */
final class InputCatalog extends GenericInMemoryCatalog {
    private final Feeds feeds;

    InputCatalog(String name, String database, Feeds feeds) {
        super(name, database);
        this.feeds = feeds;
    }

    /** Flink 1.20 asks this, and would otherwise keep a table that names no connector in a store of its own. */
    @SuppressWarnings({"MissingOverride", "UnusedMethod"})
    public boolean supportsManagedTable() {
        return false;
    }

    @Override
    public boolean databaseExists(String database) {
        return true;
    }

    @Override
    public void createDatabase(String name, CatalogDatabase database, boolean ignoreIfExists) {}

    @Override
    public CatalogTableStatistics getTableStatistics(ObjectPath path) {
        return CatalogTableStatistics.UNKNOWN;
    }

    @Override
    public CatalogColumnStatistics getTableColumnStatistics(ObjectPath path) {
        return CatalogColumnStatistics.UNKNOWN;
    }

    @Override
    public CatalogBaseTable getTable(ObjectPath path) throws TableNotExistException {

        if (tableExists(path)) {
            return super.getTable(path);
        }
        if (!feeds.schemas().containsKey(path.getObjectName())) {
            throw new TableNotExistException(getName(), path);
        }
        org.apache.flink.table.api.Schema.Builder declared =
                org.apache.flink.table.api.Schema.newBuilder().fromRowDataType(feeds.rowType(path.getObjectName()));
        feeds.stream(path.getObjectName()).ifPresent(stream -> {
            if (stream.time() != null && stream.delay() != null) {
                declared.watermark(
                        stream.time(),
                        EncodingUtils.escapeIdentifier(stream.time()) + " - " + Durations.sql(stream.delay()));
            }
        });
        return CatalogTable.newBuilder()
                .schema(declared.build())
                .options(Map.of("connector", DeclaredTable.UNDECLARED))
                .build();
    }
}
