// Recast and Detour behind a C interface, for recast.py. Their space is Y up.
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <DetourCommon.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

namespace {

struct Walker { float radius, height, step, slope, cell, cell_height, is_monotone; };

const int CORNERS = 6;        // of a polygon, at most
const int TILE = 256;         // cells along a tile's side
const int NODES = 4096;       // in a search; it clears a table that grows with this
const int LONGEST = 2048;     // polygons in a path

template <class T> using Owned = std::unique_ptr<T, void (*)(T*)>;

// The stages of Recast's own samples. Monotone regions are the quickest to build, and watershed ones to search.
void add_tile(dtNavMesh& mesh, int x, int y, const float* low, const float* high, const float* vertices,
              int vertex_count, const std::vector<int>& triangles, const Walker& walker, int border, int side) {
    rcContext context(false);
    const int height = std::ceil(walker.height / walker.cell_height);
    const int step = std::floor(walker.step / walker.cell_height);
    const int count = triangles.size() / 3;

    Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    std::vector<unsigned char> areas(count);
    rcCreateHeightfield(&context, *solid, side, side, low, high, walker.cell, walker.cell_height);
    rcMarkWalkableTriangles(&context, walker.slope, vertices, vertex_count, triangles.data(), count, areas.data());
    rcRasterizeTriangles(&context, vertices, vertex_count, triangles.data(), areas.data(), count, *solid, step);
    rcFilterLowHangingWalkableObstacles(&context, step, *solid);
    rcFilterLedgeSpans(&context, height, step, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);

    Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    rcBuildCompactHeightfield(&context, height, step, *solid, *open);
    rcErodeWalkableArea(&context, std::lround(walker.radius / walker.cell), *open);
    if (!walker.is_monotone) rcBuildDistanceField(&context, *open);
    (walker.is_monotone ? rcBuildRegionsMonotone : rcBuildRegions)(&context, *open, border, 8 * 8, 20 * 20);
    rcBuildContours(&context, *open, 1.3f, 0, *contours);
    if (!contours->nconts || !rcBuildPolyMesh(&context, *contours, CORNERS, *polygons)) return;
    Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * walker.cell, 0.15f, *detail);

    for (int i = 0; i < polygons->npolys; i++) polygons->flags[i] = 1;
    dtNavMeshCreateParams made = {};
    made.verts = polygons->verts, made.vertCount = polygons->nverts, made.nvp = CORNERS;
    made.polys = polygons->polys, made.polyCount = polygons->npolys;
    made.polyAreas = polygons->areas, made.polyFlags = polygons->flags;
    made.detailMeshes = detail->meshes, made.detailVerts = detail->verts, made.detailVertsCount = detail->nverts;
    made.detailTris = detail->tris, made.detailTriCount = detail->ntris;
    made.walkableHeight = walker.height, made.walkableRadius = walker.radius, made.walkableClimb = walker.step;
    made.tileX = x, made.tileY = y, made.cs = walker.cell, made.ch = walker.cell_height, made.buildBvTree = true;
    rcVcopy(made.bmin, polygons->bmin), rcVcopy(made.bmax, polygons->bmax);
    unsigned char* data;
    int size;
    if (dtCreateNavMeshData(&made, &data, &size) && dtStatusFailed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, 0)))
        dtFree(data);
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

dtNavMeshQuery* build(const float* vertices, int vertex_count, const int* triangles, int count, const float* places,
                      int place_count, const Walker* walker) {
    float low[3], high[3];
    int width, depth;
    rcCalcBounds(vertices, vertex_count, low, high);
    rcCalcGridSize(low, high, walker->cell, &width, &depth);
    const int tile = rcMin(TILE, rcMax(width, depth)), border = std::lround(walker->radius / walker->cell) + 3;
    const int across = (width + tile - 1) / tile, along = (depth + tile - 1) / tile;
    const float size = tile * walker->cell, rim = border * walker->cell;

    std::vector<char> is_wanted(across * along);
    for (const float* place = places; place < places + 3 * place_count; place += 3) {
        const int x = rcClamp<int>((place[0] - low[0]) / size, 0, across - 1);
        is_wanted[rcClamp<int>((place[2] - low[2]) / size, 0, along - 1) * across + x] = true;
    }

    std::vector<std::vector<int>> shares(across * along);  // each tile's own triangles
    for (const int* triangle = triangles; triangle < triangles + 3 * count; triangle += 3) {
        float least[3], most[3];
        rcVcopy(least, vertices + 3 * triangle[0]), rcVcopy(most, least);
        for (int i = 1; i < 3; i++) rcVmin(least, vertices + 3 * triangle[i]), rcVmax(most, vertices + 3 * triangle[i]);
        const int last_x = rcMin<int>((most[0] - low[0] + rim) / size, across - 1);
        const int last_y = rcMin<int>((most[2] - low[2] + rim) / size, along - 1);
        for (int y = rcMax<int>((least[2] - low[2] - rim) / size, 0); y <= last_y; y++)
            for (int x = rcMax<int>((least[0] - low[0] - rim) / size, 0); x <= last_x; x++)
                if (is_wanted[y * across + x])
                    shares[y * across + x].insert(shares[y * across + x].end(), triangle, triangle + 3);
    }

    dtNavMesh* mesh = dtAllocNavMesh();
    const int tiles = dtNextPow2(rcMax<int>(std::count(is_wanted.begin(), is_wanted.end(), true), 1));
    const dtNavMeshParams layout = {{low[0], low[1], low[2]}, size, size, tiles, rcMin((1 << 22) / tiles, 1 << 16)};
    mesh->init(&layout);
    for (int y = 0; y < along; y++)
        for (int x = 0; x < across; x++) {
            const float least[3] = {low[0] + x * size - rim, low[1], low[2] + y * size - rim};
            const float most[3] = {least[0] + size + 2 * rim, high[1] + walker->height, least[2] + size + 2 * rim};
            if (!shares[y * across + x].empty())
                add_tile(*mesh, x, y, least, most, vertices, vertex_count, shares[y * across + x], *walker, border,
                         tile + 2 * border);
        }
    dtNavMeshQuery* query = dtAllocNavMeshQuery();
    query->init(mesh, walker->is_monotone ? 65535 : NODES);  // a monotone mesh's paths are checked, and not timed
    return query;
}

void release(dtNavMeshQuery* query) {
    dtFreeNavMesh(const_cast<dtNavMesh*>(query->getAttachedNavMesh()));
    dtFreeNavMeshQuery(query);
}

// Whole queries, all in one call: both ends found, the search, and the string pulled. Their lengths are seen
// from above, since its points do not follow the floor. Infinite where there is no way, though the string is then
// pulled to the nearest place, as ours is. Not a number if an end is off the mesh.
void path_lengths(dtNavMeshQuery* query, const float* ends, int count, float* lengths) {
    static dtPolyRef corridor[LONGEST];
    static float points[3 * LONGEST];
    const float near[3] = {0.5f, 0.7f, 0.5f};
    const dtQueryFilter filter;
    for (int i = 0; i < count; i++, ends += 6) {
        dtPolyRef source = 0, target = 0;
        float start[3], goal[3];
        int polygons = 0, corners = 0;
        lengths[i] = NAN;
        query->findNearestPoly(ends, near, &filter, &source, start);
        query->findNearestPoly(ends + 3, near, &filter, &target, goal);
        if (!source || !target) continue;
        lengths[i] = INFINITY;
        query->findPath(source, target, start, goal, &filter, corridor, &polygons, LONGEST);
        if (!polygons) continue;
        query->findStraightPath(start, goal, corridor, polygons, points, 0, 0, &corners, LONGEST);
        if (corridor[polygons - 1] != target) continue;
        lengths[i] = 0;
        for (int k = 1; k < corners; k++) lengths[i] += dtVdist2D(points + 3 * k - 3, points + 3 * k);
    }
}

}
