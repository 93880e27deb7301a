<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>tidemark</groupId>
    <artifactId>tidemark</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tidemark-spark</artifactId>
  <description>Both jobs in Spark Structured Streaming.</description>

  <dependencies>
    <dependency>
      <groupId>tidemark</groupId>
      <artifactId>tidemark-shared</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <!-- Java has its own TLS, and only a standby master needs ZooKeeper. -->
      <exclusions>
        <exclusion>
          <groupId>io.netty</groupId>
          <artifactId>netty-tcnative-boringssl-static</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.curator</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.zookeeper</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- The sources are compiled again for an older engine. A program whose text is still this one is not compiled for a run. -->
      <resource>
        <directory>src/main/java</directory>
      </resource>
      <resource>
        <directory>src</directory>
        <targetPath>META-INF/older</targetPath>
        <includes>
          <include>before-*/**</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <id>job-jar</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>src/assembly/job.xml</descriptors>
              <outputDirectory>${tidemark.lib}</outputDirectory>
              <finalName>tidemark-spark-job</finalName>
              <archive>
                <manifest>
                  <mainClass>tidemark.spark.SparkMain</mainClass>
                </manifest>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
