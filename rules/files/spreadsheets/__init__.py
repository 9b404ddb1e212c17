"""Equipment and Skills as spreadsheets: CSV and XLSX."""
