package tidemark.spark.harness;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import tidemark.runfolder.StepFolder;
import tidemark.side.CrashPoint;

/**
 * Hadoop's local file system, through Java alone. The stock one forks {@code chmod} for each file it writes, and on
 * Windows needs {@code winutils}.
 */
public final class PlainFileSystem extends LocalFileSystem {
    /** The log before whose entry {@code --crash-at} kills Spark: {@code 0}, for the source's, or any other. */
    private static final String CRASH_BEFORE = System.getProperty("tidemark.crashBefore", SparkCheckpoint.COMMITS);

    /** For the step folder of each running query, the number of steps that it has committed. */
    private static final Map<File, Integer> STEPS_DONE = new ConcurrentHashMap<>();

    public PlainFileSystem() {
        super(new Raw());
        setWriteChecksum(false);
        setVerifyChecksum(false);
    }

    /** With no scheme, a path would go to Hadoop's default file system, which on a cluster is not the local one. */
    public static String location(java.nio.file.Path path) {
        return new Path(path.toUri()).toString();
    }

    /** Spark lists its whole input at each trigger, to find what is new. This leaves out the first so many steps. */
    static void passOver(StepFolder folder, int steps) {
        STEPS_DONE.compute(
                folder.path().toAbsolutePath().normalize().toFile(), (same, before) -> steps == 0 ? null : steps);
    }

    /** Spark takes any path with a bracket or a star for a pattern. One that exists as written means itself. */
    @Override
    public FileStatus[] globStatus(Path path) throws IOException {
        return exists(path) ? new FileStatus[] {getFileStatus(path)} : super.globStatus(path);
    }

    /** A log's entry appears by a rename. Just before the commit's, the output is written and the batch is not done. */
    @Override
    public boolean rename(Path source, Path target) throws IOException {
        if (target.getParent().getName().equals(CRASH_BEFORE)) {
            CrashPoint.pass();
        }
        return super.rename(source, target);
    }

    private static final class Raw extends RawLocalFileSystem {

        @Override
        public void setPermission(Path path, FsPermission permission) {}

        @Override
        public FileStatus[] listStatus(Path path) throws IOException {
            File folder = pathToFile(path);
            String[] names = folder.list();
            if (names == null) {
                return new FileStatus[] {getFileStatus(path)};
            }
            List<FileStatus> entries = new ArrayList<>();
            int done = STEPS_DONE.getOrDefault(folder, 0);
            for (String name : names) {
                try {
                    if (done == 0 || !StepFolder.isAmongFirst(done, name)) {
                        entries.add(getFileStatus(new Path(path, new Path(null, null, name))));
                    }
                } catch (FileNotFoundException renamedMeanwhile) {
                    // It is listed under its new name, now or next time.
                }
            }
            return entries.toArray(FileStatus[]::new);
        }
    }
}
