<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>tidemark</groupId>
    <artifactId>tidemark</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tidemark-kafka</artifactId>
  <packaging>pom</packaging>
  <description>Fetches a Kafka broker for scripts/cluster and the slow tests. It is not in the archive.</description>

  <properties>
    <tidemark.lib>${maven.multiModuleProjectDirectory}/target/kafka</tidemark.lib>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
      <version>${kafka.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>1.7.36</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Each engine's stock Kafka source, which a test holds Tidemark against. -->
    <profile>
      <id>slow</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>connectors</id>
                <phase>package</phase>
                <goals>
                  <goal>copy</goal>
                </goals>
                <configuration>
                  <outputDirectory>${tidemark.lib}/connectors</outputDirectory>
                  <stripVersion>true</stripVersion>
                  <overWriteReleases>true</overWriteReleases>
                  <artifactItems>
                    <artifactItem>
                      <groupId>org.apache.spark</groupId>
                      <artifactId>spark-sql-kafka-0-10_2.13</artifactId>
                      <version>${spark.version}</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.apache.spark</groupId>
                      <artifactId>spark-token-provider-kafka-0-10_2.13</artifactId>
                      <version>${spark.version}</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.apache.commons</groupId>
                      <artifactId>commons-pool2</artifactId>
                      <version>2.13.1</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.apache.kafka</groupId>
                      <artifactId>kafka-clients</artifactId>
                      <version>${kafka.version}</version>
                    </artifactItem>
                  </artifactItems>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
