package tidemark.job;

/** The course's two exercises. */
public enum Job {
    /** TP 10: an error-rate alert for each endpoint and window. */
    LOGS(3, ".log"),
    /** TP 9: trips and revenue for each borough. */
    TRIPS(2, ".json");

    private final int filesPerBatch;
    private final String extension;

    Job(int filesPerBatch, String extension) {
        this.filesPerBatch = filesPerBatch;
        this.extension = extension;
    }

    public static Job parse(String name) {
        return name.equalsIgnoreCase("courses") ? TRIPS : Names.parse(Job.class, name);
    }

    /** The course's batch size. */
    public int filesPerBatch() {
        return filesPerBatch;
    }

    public String extension() {
        return extension;
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
