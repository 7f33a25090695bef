using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

static class Documents
{
    enum State { Open, Shipped }
    record struct Point(float X, double Y);
    record Order(Guid Id, State State, DateTimeOffset Placed, decimal? Total, Point[] Route, Dictionary<string, long> Counts, string Note);

    public static void Run()
    {
        var options = new JsonSerializerOptions { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower, Converters = { new JsonStringEnumConverter() } };
        var orders = Enumerable.Range(0, 50).Select(i => new Order(
            new Guid(i, 2, 3, new byte[8]), (State)(i % 2), DateTimeOffset.UnixEpoch.AddMinutes(1e5 * i), i % 3 == 0 ? null : i / 8m,
            [new(i / 3f, -i / 7.0)], new() { ["a"] = 1L << i }, $"\"é\u2603\" <{i}>")).ToList();
        var text = JsonSerializer.Serialize(orders, options);
        var again = JsonSerializer.Deserialize<List<Order>>(text, options);
        Console.WriteLine($"{text.Length} {JsonSerializer.Serialize(again, options) == text}");

        var last = JsonNode.Parse(text)[49];
        last["note"] = new JsonArray(1, "two", null);
        Console.WriteLine(last.ToJsonString(new() { WriteIndented = true }));
        try
        {
            JsonSerializer.Deserialize<Order>("{\"route\": [{\"x\": true}]}", options);
        }
        catch (JsonException e)
        {
            Console.WriteLine(e.Path);
        }
    }
}
