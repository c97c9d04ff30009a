#pragma once

#include <string>

// Prepare copies a folder of the repository into the working folder.
void Prepare(const std::string& folder);
void Load(const std::string& file, void* to, size_t size);
void Save(const std::string& file, const void* from, size_t size);
